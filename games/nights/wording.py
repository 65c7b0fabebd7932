"""House rules in plain words: how the editor asks for each, and what the rule sheet says of it."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.rules.dice import Outcome
from games.rules.house import AfterBell, GhostCredit, HouseRules, Ringer, Rotation, Tie
from games.rules.presets import Customs

TARGETS = [
    gettext_noop("ones"),
    gettext_noop("twos"),
    gettext_noop("threes"),
    gettext_noop("fours"),
    gettext_noop("fives"),
    gettext_noop("sixes"),
]
OUTCOMES = {
    Outcome.MISS: gettext_noop("Miss"),
    Outcome.ONE: gettext_noop("1 point"),
    Outcome.TWO: gettext_noop("2 points"),
    Outcome.WIPEOUT: gettext_noop("Wipeout"),
}


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    answers: dict[str, str] = field(default_factory=dict)  # For a setting that is a choice.
    hint: str = ""


def questions() -> dict[str, dict[str, Question]]:
    """By the editor's section, and then by the setting's name."""
    return {
        _("Length"): {
            "sets": Question(_("Sets"), hint=_("How many times you go through the numbers.")),
            "targets": Question(_("Numbers to roll for, in order")),
        },
        _("Scoring"): {
            "goal": Question(_("Points to reach")),
            "bunco_points": Question(_("Points for a bunco")),
            "mini_points": Question(_("Points for three of another number")),
            "mini_keeps_turn": Question(_("After three of another number, she rolls again")),
            "wipeout": Question(_("Three ones wipe out the team’s score")),
        },
        _("The bell and ties"): {
            "bell": Question(
                _("Who rings the bell?"),
                {
                    Ringer.HEAD: _("The head table, on reaching the points"),
                    Ringer.ANY: _("Any table that reaches the points"),
                    Ringer.HOST: _("Only the host, or her timer"),
                },
            ),
            "tables_stop_at_goal": Question(_("Other tables stop when they reach the points too")),
            "after_bell": Question(
                _("When the bell rings"),
                {
                    AfterBell.STOP: _("Everyone stops at once"),
                    AfterBell.FINISH_TURN: _("Whoever has the dice finishes her turn"),
                },
            ),
            "everyone_rolls": Question(_("Everyone gets at least one turn, even after the bell")),
            "tie": Question(
                _("A tied table"),
                {
                    Tie.ONE_DIE: _("Rolls one die for each team"),
                    Tie.GO_AROUND: _("Goes around once more"),
                },
            ),
        },
        _("Moving and empty seats"): {
            "rotation": Question(
                _("Who moves?"),
                {
                    Rotation.CLASSIC: _("Winners go up. Head table losers go to the last table"),
                    Rotation.LADDER: _("Winners go up, and losers go down"),
                    Rotation.WINNERS_RING: _("Winners go on to the next table"),
                    Rotation.LOSERS_RING: _("Losers go on to the next table"),
                },
            ),
            "ghost_credit": Question(
                _("A ghost’s bunco goes on"),
                {
                    GhostCredit.PARTNER: _("Its partner’s card"),
                    GhostCredit.NOBODY: _("Nobody’s card"),
                },
            ),
        },
    }


def preset_blurbs() -> dict[str, tuple[str, str]]:
    return {
        "bar": (
            _("Bar night"),
            _("Quick and simple. The head table rings the bell, and there are two gifts to win."),
        ),
        "bunny": (
            _("Bunny"),
            _("Every table stops at 21, and everyone gets a roll. A pot is shared four ways."),
        ),
        "tiara": (
            _("Tiara"),
            _("Any table can ring the bell, and winners walk on. There are three cash prizes."),
        ),
        "tournament": (
            _("Tournament"),
            _("Winners move up and losers down. A tied table goes around again."),
        ),
    }


def target_word(target: int) -> str:
    return _(TARGETS[target - 1])


def outcome_word(outcome: Outcome, customs: Customs) -> str:
    own_words = {Outcome.MINI: customs.mini_word, Outcome.BUNCO: customs.bunco_word}
    return own_words[outcome] if outcome in own_words else _(OUTCOMES[outcome])


def owed_after_bell(rules: HouseRules) -> str:
    owed = []
    if rules.after_bell is AfterBell.FINISH_TURN:
        owed.append(_("Whoever has the dice finishes her turn."))
    if rules.everyone_rolls:
        owed.append(_("Anyone who has not had a turn gets one."))
    return " ".join(owed) or _("Everyone stops rolling.")


def rule_sheet(customs: Customs, rules: HouseRules) -> list[tuple[str, str]]:
    """Headed paragraphs, in the order that a first-timer needs them."""
    return [
        (_("The game"), _game(rules)),
        (_("Your turn"), _turn(customs, rules)),
        (customs.bunco_word, _bunco(customs, rules)),
        (_("The bell"), _bell(rules)),
        (_("Ties"), _ties(rules)),
        (_("Moving"), _moving(rules)),
        (_("Empty seats"), _ghosts(customs, rules)),
    ]


def _game(rules: HouseRules) -> str:
    length = ngettext("We play %(count)s round.", "We play %(count)s rounds.", rules.rounds)
    targets = _("Each round has a number to roll for: %(targets)s.")
    return " ".join(
        [
            _("It is all luck. Four sit at a table, and your partner is across from you."),
            length % {"count": rules.rounds},
            targets % {"targets": ", ".join(map(str, rules.targets))},
            *([_("Then the numbers start over.")] if rules.sets > 1 else []),
        ]
    )


def _turn(customs: Customs, rules: HouseRules) -> str:
    mini = (
        _("Three of any other number (“%(word)s”) scores %(points)s, and you roll again.")
        if rules.mini_keeps_turn
        else _("Three of any other number (“%(word)s”) scores %(points)s, but it ends your turn.")
    )
    sentences = [
        _("Roll three dice. Each one that shows the round’s number scores 1, and you roll again."),
        mini % {"word": customs.mini_word, "points": rules.mini_points},
        _("When you score nothing, pass the dice to your left."),
    ]
    if rules.wipeout:
        sentences.append(
            _("Except in a round for ones, three ones wipe out your score and end your turn.")
        )
    return " ".join(sentences)


def _bunco(customs: Customs, rules: HouseRules) -> str:
    scores = _("Three of the round’s number scores %(points)s, and goes on your own card.")
    sentences = [scores % {"points": rules.bunco_points}]
    if customs.shout:
        sentences.append(
            _("Shout “%(word)s!”, or it does not count.") % {"word": customs.bunco_word}
        )
    if customs.prop:
        holds = _("Whoever rolled the latest one holds the %(prop)s.")
        sentences.append(holds % {"prop": customs.prop.lower()})
    return " ".join(sentences)


def _bell(rules: HouseRules) -> str:
    rings = {
        Ringer.HEAD: _("It ends when a team at the head table reaches %(goal)s."),
        Ringer.ANY: _("It ends when a team at any table reaches %(goal)s."),
        Ringer.HOST: _("It ends when the host rings."),
    }[rules.bell]
    sentences = [_("The bell starts each round."), rings % {"goal": rules.goal}]
    if rules.bell is not Ringer.ANY and rules.tables_stop_at_goal:
        sentences.append(
            _("A table that reaches %(goal)s sooner stops there.") % {"goal": rules.goal}
        )
    elif rules.bell is Ringer.HEAD:
        sentences.append(_("Other tables play on until then, however high they score."))
    return " ".join([*sentences, owed_after_bell(rules), _("The higher score at each table wins.")])


def _ties(rules: HouseRules) -> str:
    if rules.tie is Tie.GO_AROUND:
        return _("Everyone at the table takes one more turn, until the scores differ.")
    return _("Each team rolls one die, and the higher wins.")


def _moving(rules: HouseRules) -> str:
    moves = {
        Rotation.CLASSIC: _(
            "Winners move up a table, and losers stay. "
            "At the head table, winners stay and losers go to the last table."
        ),
        Rotation.LADDER: _(
            "Winners move up a table and losers move down, as far as there are tables."
        ),
        Rotation.WINNERS_RING: _("Winners move on to the next table, and losers stay."),
        Rotation.LOSERS_RING: _("Losers move on to the next table, and winners stay."),
    }[rules.rotation]
    return f"{moves} {_('You get a new partner every round, and your phone shows where to go.')}"


def _ghosts(customs: Customs, rules: HouseRules) -> str:
    credit = (
        _("Its rolls count for the team, and go on the partner’s card.")
        if rules.ghost_credit is GhostCredit.PARTNER
        else _("Its rolls count for the team, but go on nobody’s card.")
    )
    sentences = [_("A ghost fills an empty seat, and its partner rolls for it."), credit]
    if customs.sit_out_beyond_tables:
        sentences.append(_("With more people than seats, we take turns to sit out."))
    return " ".join(sentences)
