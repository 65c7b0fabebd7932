"""Words the rules editor's question for each setting, and its description of each preset."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.rules.house import AfterBell, GhostCredit, RingDirection, Ringer, Rotation, Tie


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    answers: dict[str, str] = field(default_factory=dict)  # For a setting that is a choice.
    hint: str = ""


def questions() -> dict[str, dict[str, Question]]:
    """Return the editor's questions, by section and then by the setting's name.

    The first section has what groups differ in most. The editor folds the others away.
    """
    return {
        _("How you play"): {
            "sets": Question(_("Sets"), hint=_("How many times you go through the numbers.")),
            "targets": Question(_("Numbers to roll for, in order")),
            "bell": Question(
                _("Who rings the bell?"),
                {
                    Ringer.HEAD: _("The head table, on reaching the points"),
                    Ringer.ANY: _("Any table that reaches the points"),
                    Ringer.HOST: _("Only the host, or her timer"),
                },
            ),
            "rotation": Question(
                _("Who moves?"),
                {
                    Rotation.CLASSIC: _("Winners go up. Head table losers go to the last table"),
                    Rotation.LADDER: _("Winners go up, and losers go down"),
                    Rotation.WINNERS_RING: _("Winners go on to the next table"),
                    Rotation.LOSERS_RING: _("Losers go on to the next table"),
                },
            ),
        },
        _("Scoring"): {
            "goal": Question(_("Points to reach")),
            "pair_points": Question(_("Points for two of the round’s number")),
            "bunco_points": Question(_("Points for a bunco")),
            "mini_points": Question(_("Points for three of another number")),
            "mini_keeps_turn": Question(_("After three of another number, she rolls again")),
            "grab_points": Question(
                _("Points for each die that is grabbed after a bunco"),
                hint=_("Leave it at 0 if nobody snatches at the dice."),
            ),
            "wipeout": Question(_("One triple wipes out the team’s score")),
            "wipeout_face": Question(_("The number whose triple wipes out")),
            "named_rolls": Question(
                _("Rolls with a name"),
                hint=_("Each goes on the roller’s card, and scores as its dice always do."),
            ),
        },
        _("The bell and ties"): {
            "bunco_rings": Question(_("A bunco at any table also rings the bell")),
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
            "ring_direction": Question(
                _("If winners or losers go on to the next table, that is"),
                {
                    RingDirection.DOWN: _("From table 1 to 2, and so on"),
                    RingDirection.UP: _("Toward the head table"),
                },
            ),
            "move_every": Question(_("Rounds between changes of table")),
            "head_keeps_partners": Question(_("Pairs stay together at the head table")),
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
    """Return each preset's title and short description, by its name."""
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
