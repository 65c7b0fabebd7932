"""Words what printed scorecards and tally pads ask people to write down."""

from django.utils.translation import gettext as _

from games.nights.house import House
from games.nights.house.words import count_heading, count_word, dice_text
from games.paper.boxes import Box
from games.rules.named_rolls import HEAD_ROUNDS, NamedRoll
from games.rules.prizes import OF_A_ROLL, Category


def scorecard_notes(house: House, boxes: list[Box]) -> list[str]:
    """Return how to keep each count that is not a win, a loss, a bunco or a mini."""
    notes = {
        "wipeouts": _("Add X for each wipeout."),
        "points": _("Write your team’s points too."),
        HEAD_ROUNDS: _("Circle each round at the head table."),
    }
    tally = _("Tally each %(name)s (%(dice)s) in its box.")
    for roll in house.rules.named_rolls:
        text = _("Tally each %(name)s in its box.") if _is_its_dice(roll) else tally
        notes[roll.name] = text % {"name": roll.name, "dice": dice_text(roll.dice)}
    return [notes[box.of] for box in boxes if box.of in notes]


def tally_heading(house: House) -> str:
    """Return the heading of the column in which a table notes who rolled what."""
    others = ["minis", *["wipeouts"] * house.rules.wipeout]
    others += [roll.name for roll in house.rules.named_rolls]
    *most, last = [
        count_heading("buncos", house.customs),
        *(count_word(of, house.customs) for of in others),
    ]
    return _("%(some)s and %(last)s, by name") % {"some": ", ".join(most), "last": last}


def tally_notes(house: House) -> list[str]:
    """Return what a table must know to fill in its pad for this house."""
    notes = [
        _("%(name)s is %(dice)s.") % {"name": roll.name, "dice": dice_text(roll.dice)}
        for roll in house.rules.named_rolls
        if not _is_its_dice(roll)
    ]
    if points := house.rules.grab_points:
        notes.append(
            _("Add %(points)s to a team’s tally for each die that it grabs.") % {"points": points}
        )
    firsts_and_lasts = [each for each in house.prizes.prizes if each.kind in OF_A_ROLL]
    if any(each.category != Category.LAST_BUNCO for each in firsts_and_lasts):
        notes.append(_("List the names in the order rolled. The first or the last wins a prize."))
    return notes


def _is_its_dice(roll: NamedRoll) -> bool:
    """Return whether a roll's name, such as "1-2-3", already says what it is."""
    return roll.name == dice_text(roll.dice)
