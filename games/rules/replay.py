"""Scores a whole night file."""

from dataclasses import asdict

from games.rules.cards import last_buncos, round_cards, total_cards
from games.rules.errors import RuleError, gettext_noop
from games.rules.movement.rotation import next_tables
from games.rules.nightfile import FiledRound, NightFile, located
from games.rules.prizes import Category, leaders
from games.rules.round import Round
from games.rules.seating import Player
from games.rules.validation import quoted


def replay(night: NightFile) -> dict[str, object]:
    """Return each round's tables, each player's card and each category's leaders, as JSON."""
    everyone = {player for filed in night.rounds for player in filed.seating.players}
    rounds, cards = [], []
    holders: frozenset[Player] = frozenset()
    for number, filed in enumerate(night.rounds, 1):
        with located(round=number):
            round_ = Round.begin(night.rules, number, range(1, len(filed.seating.tables) + 1))
            for line in filed.log:
                round_ = round_.enter(line.entry, line.table)
            rounds.append(_report(round_))
            cards.append(round_cards(round_, filed.seating))
            holders = _holders(round_, filed, everyone) or holders
    totals = total_cards(cards)
    return {
        "rounds": rounds,
        "cards": {player: asdict(card) for player, card in sorted(totals.items())},
        "leaders": {
            category.value: leaders(category, totals, holders)
            for category in Category
            if category is not Category.DRAW
        },
    }


def _report(round_: Round) -> dict[str, object]:
    rotation, count = round_.rules.rotation, len(round_.tables)
    tables = [
        {
            "score": list(table.score) if table.has_score else None,
            "winner": winner,
            "next": list(next_tables(rotation, table.number, count, winner)),
        }
        for table, winner in zip(round_.tables.values(), round_.winners(), strict=True)
    ]
    return {"target": round_.target, "tables": tables}


def _holders(round_: Round, filed: FiledRound, everyone: set[Player]) -> frozenset[Player]:
    if filed.last_bunco is None:
        return next(reversed(last_buncos(round_, filed.seating)), frozenset())
    if filed.last_bunco not in everyone:
        reason = gettext_noop("last_bunco names %(name)s, who did not play in this night.")
        raise RuleError("no_such_player", reason, name=quoted(filed.last_bunco))
    return frozenset([filed.last_bunco])
