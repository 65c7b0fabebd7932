"""Declares what the log records of running a night, and of choosing its rules."""

from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action, Params, Phrase
from games.nights.house import House
from games.nights.house.questions import questions
from games.nights.house.words import roll_word
from games.nights.models import Night
from games.rules.presets import Customs

NIGHT_STARTED = Action("floor.started", _("Started the night with %(count)s players."))
BELL_TESTED = Action("floor.bell_tested", _("Tested the bell."))
FILE_DOWNLOADED = Action("floor.file_downloaded", _("Downloaded the night file."))

# Who is playing, and where.
JOINED = Action("floor.joined", _("%(name)s joined."))
LEFT = Action("floor.left", _("%(name)s stopped playing."))
STAYED_OUT = Action("floor.stayed_out", _("%(name)s came, but is not playing."))
PINNED = Action("floor.pinned", _("%(name)s stays at table %(table)s."))
UNPINNED = Action("floor.unpinned", _("%(name)s moves with the others."))
GHOSTS_CHOSEN = Action("floor.ghosts_chosen", _("Ghosts fill empty seats."))
SIT_OUT_CHOSEN = Action("floor.sit_out_chosen", _("Extra players sit out."))
SWAPPED = Action("floor.swapped", _("Swapped %(one)s and %(other)s."))
A_GHOST = Action("floor.a_ghost", _("a ghost"))
SEATED_BY_HAND = Action("floor.seated_by_hand", _("Set every seat by hand."))
HOLDER_NAMED = Action("floor.holder_named", _("Named %(name)s as having the last bunco."))

# The bells and the clock.
ROUND_STARTED = Action("floor.round_started", _("Rang the starting bell in round %(round)s."))
BELL_RUNG = Action("floor.bell_rung", _("Rang the bell in round %(round)s."))
BELL_TAKEN_BACK = Action("floor.bell_taken_back", _("Took back the bell in round %(round)s."))
BELL_TAKEN_BACK_WITH_ENTRIES = Action(
    "floor.bell_taken_back_with_entries",
    _(
        "Took back the bell in round %(round)s. "
        "That undid entries (%(count)s) at these tables: %(numbers)s."
    ),
)
BREAK_CALLED = Action("floor.break_called", _("Called a break of %(minutes)s min."))
BREAK_ENDED = Action("floor.break_ended", _("Ended the break."))
TIMER_SET = Action("floor.timer_set", _("Set the round timer to %(seconds)s seconds."))
TIMER_OFF = Action("floor.timer_off", _("Turned the round timer off."))
COUNTDOWN_SET = Action(
    "floor.countdown_set", _("Set the countdown to the next round to %(seconds)s seconds.")
)
COUNTDOWN_OFF = Action("floor.countdown_off", _("Turned the countdown to the next round off."))

# A member of staff at a score pad.
SCORE_KEPT = Action("floor.score_kept", _("Kept score at table %(table)s in round %(round)s."))
TAP_UNDONE = Action("floor.tap_undone", _("Undid a tap at table %(table)s in round %(round)s."))
SCORE_TAKEN_OVER = Action(
    "floor.score_taken_over", _("Took over the score at table %(table)s in round %(round)s.")
)


def _setting_in_words(params: Params) -> str:
    """Word a setting and its value as the rules editor asks for them."""
    asked = {name: each for section in questions().values() for name, each in section.items()}
    question, value = asked[params["setting"]], params["value"]
    if isinstance(value, bool):
        value = gettext("Yes") if value else gettext("No")
    words = {"question": question.text, "answer": question.answers.get(value, value)}
    return gettext("“%(question)s” is %(answer)s") % words


# House rules. The phrases after the first two are the parts of `changes`.
SETS_ADDED = Action("floor.sets_added", _("Made the night %(sets)s sets long."))
RULES_CHANGED = Action("floor.rules_changed", _("Changed the night’s rules: %(changes)s."))
NAME_IS = Action("floor.name_is", _("they are “%(name)s”"))
SETTING_IS = Action("floor.setting_is", _setting_in_words)
CUSTOMS_CHANGED = Action("floor.customs_changed", _("the words and habits are new"))
STAKE_IS = Action("floor.stake_is", _("the stake is %(new)s, and was %(old)s"))
PRIZES_ARE = Action(
    "floor.prizes_are",
    ngettext_lazy("the prize is %(rewards)s", "the prizes are %(rewards)s", "count"),
)
NO_PRIZES = Action("floor.no_prizes", _("there are no prizes"))
A_SHARE = Action("floor.a_share", _("%(share)s%% of the pot"))
A_GIFT = Action("floor.a_gift", _("a gift"))
AN_AMOUNT = Action("floor.an_amount", "%(amount)s")
NOTHING_IN_PLAY = Action("floor.nothing_in_play", _("they play as before"))

ROLL = Action(
    "night.roll",
    lambda params: roll_word(params["of"], Customs(params["bunco_word"], params["mini_word"])),
)
FIRST_NAMED = Action("night.first_named", _("Named %(name)s as having the first %(roll)s."))
LAST_NAMED = Action("night.last_named", _("Named %(name)s as having the last %(roll)s."))
FIRST_LAPSED = Action("night.first_lapsed", _("%(name)s no longer has the first %(roll)s."))
LAST_LAPSED = Action("night.last_lapsed", _("%(name)s no longer has the last %(roll)s."))


def roll_phrase(of: str, night: Night) -> Phrase:
    """Return the words for a kind of roll, as this night's house says them."""
    customs = House.stored(night.rules).customs
    return ROLL.of(of=of, bunco_word=customs.bunco_word, mini_word=customs.mini_word)
