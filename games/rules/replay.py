"""Scores a whole night file."""

from dataclasses import asdict

from games.rules.cards import round_cards, round_extras, total_cards, total_extras
from games.rules.errors import RuleError, gettext_noop
from games.rules.holders import Rolled, by_the_log, in_the_latest_round, who_rolled
from games.rules.leaders import Scores, leaders_of
from games.rules.movement.rotation import destinations
from games.rules.named_rolls import HEAD_ROUNDS
from games.rules.nightfile import FORMAT, FiledRound, NightFile, located
from games.rules.prizes import OF_A_ROLL, SPELLED_OUT, Category, Prize
from games.rules.round import Round
from games.rules.seating import Player
from games.rules.validation import quoted

Played = list[tuple[Round, FiledRound]]
ALWAYS_PRINTED = (*SPELLED_OUT, Category.EVEN_RECORD)
NO_TABLE = 0


def replay(night: NightFile) -> dict[str, object]:
    """Return each round's tables, each player's card and each prize's leaders, as JSON."""
    everyone = {player for filed in night.rounds for player in filed.seating.players}
    played: Played = []
    rounds = []
    for number, filed in enumerate(night.rounds, 1):
        with located(round=number):
            round_ = Round.begin(night.rules, number, range(1, len(filed.seating.tables) + 1))
            round_ = round_.enter_all((line.entry, line.table) for line in filed.log)
            rounds.append(_report(round_, number))
            _check_named_holders(filed, everyone)
            played.append((round_, filed))
    scores = Scores(
        total_cards(round_cards(round_, filed.seating) for round_, filed in played),
        total_extras(round_extras(round_, filed.seating) for round_, filed in played),
    )
    cards = {player: asdict(card) for player, card in sorted(scores.cards.items())}
    leaders = {each.value: _leaders(Prize(each), scores, played) for each in ALWAYS_PRINTED}
    report: dict[str, object] = {"rounds": rounds, "cards": cards, "leaders": leaders}
    if night.format == FORMAT:
        return report
    for player, card in cards.items():
        extras = scores.extras[player]
        card[HEAD_ROUNDS] = extras.get(HEAD_ROUNDS, 0)
        card["named"] = {each.name: extras.get(each.name, 0) for each in night.rules.named_rolls}
    return report | {"prizes": [_leaders(each, scores, played) for each in night.prizes]}


def _report(round_: Round, number: int) -> dict[str, object]:
    count = len(round_.tables)
    tables = [
        {
            "score": list(table.score) if table.has_score else None,
            "winner": winner,
            "next": list(destinations(round_.rules, number, table.number, count, winner)),
        }
        for table, winner in zip(round_.tables.values(), round_.winners(), strict=True)
    ]
    return {"target": round_.target, "tables": tables}


def _check_named_holders(filed: FiledRound, everyone: set[Player]) -> None:
    named = [("last_bunco", filed.last_bunco), *(("last", each) for each in filed.last.values())]
    named += [("first", each) for each in filed.first.values()]
    for field, name in named:
        if name is not None and name not in everyone:
            reason = gettext_noop("%(field)s names %(name)s, who did not play in this night.")
            raise RuleError("no_such_player", reason, field=field, name=quoted(name))


def _leaders(prize: Prize, scores: Scores, played: Played) -> list[Player]:
    """Return a prize's leaders. No tie is broken, so all of a place's leaders take that place."""
    if prize.kind not in OF_A_ROLL:
        placed: list[Player] = []
        for _place in range(1, prize.place):
            placed += leaders_of(prize, scores, without=placed)
        return leaders_of(prize, scores, without=placed)
    firsts = [filed.first[prize.about] for _round, filed in played if prize.about in filed.first]
    if prize.kind is Category.FIRST and firsts:
        return firsts[-1:]
    rolls = [_rolls_in(prize, round_, filed) for round_, filed in played]
    if prize.by_round:
        return list(in_the_latest_round(rolls).holders)
    return list(by_the_log(rolls, last=prize.kind is Category.LAST).holders)


def _rolls_in(prize: Prize, round_: Round, filed: FiledRound) -> list[Rolled]:
    """Return a round's rolls for a prize. A holder whom the host named got the round's last."""
    rolls = who_rolled(prize.about, round_, filed.seating)
    named = filed.last_bunco if prize.about == "buncos" else filed.last.get(prize.about)
    if named and prize.kind is Category.LAST and not prize.by_round:
        rolls.append(Rolled(NO_TABLE, frozenset([named])))
    return rolls
