"""Asks the host who holds a prop, or who got a first or a last, and saves her answer."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from core.accounts.models import user_of
from core.refusal import Refused
from core.ui.forms import posted_number
from games.nights.hosting.effects import noting_effects
from games.nights.hosting.holders import name_holder_of, rolls_to_name
from games.nights.house import House
from games.nights.house.props import BUNCOS, props_of
from games.nights.house.words import roll_word
from games.nights.models import Entrant, Night
from games.nights.storage.holdings import HeldProp, held_props
from games.nights.storage.locks import lock_night
from games.nights.views.saying import flash_effects
from games.nights.views.seen import is_stale, mark_of


class HolderQuestion(NamedTuple):
    """Describes one form of the Corrections page."""

    id: str
    label: str
    of: str
    is_last: bool


class PropOnTheConsole(NamedTuple):
    """Describes a prop's line on the console. It has `choices` if the host must choose."""

    name: str
    of: str
    holders: str
    question_id: str
    choices: list[Entrant]
    why: str
    seen: str


def holder_questions(house: House) -> list[HolderQuestion]:
    """Return a question for each prop, and for each first or last that a prize goes by."""
    return [
        HolderQuestion(f"holder-{at}" if at else "holder", _label(house, of, is_last), of, is_last)
        for at, (of, is_last) in enumerate(rolls_to_name(house))
    ]


def _label(house: House, of: str, is_last: bool) -> str:
    props = [each.name for each in props_of(house.customs, house.prizes) if each.of == of]
    if props and is_last:
        return _("Who holds the %(prop)s?") % {"prop": ", ".join(props).lower()}
    text = _("Who had the last %(roll)s?") if is_last else _("Who had the first %(roll)s?")
    return text % {"roll": roll_word(of, house.customs)}


def props_on_the_console(house: House, props: list[HeldProp]) -> list[PropOnTheConsole]:
    """Return a line for each prop that someone holds."""
    ids = {each.of: each.id for each in holder_questions(house) if each.is_last}
    why = _(
        "One %(roll)s came from paper or came in late, so the order is not known. "
        "Until you choose, this stays with %(names)s."
    )
    lines = []
    for held in (each for each in props if each.holders):
        (name, of), names = held.prop, ", ".join(each.name for each in held.holders)
        choices = [*held.holders, *held.rivals] if held.is_in_doubt else []
        words = {"roll": roll_word(of, house.customs), "names": names}
        lines.append(PropOnTheConsole(name, of, names, ids[of], choices, why % words, _mark(held)))
    return lines


def _mark(held: HeldProp) -> str:
    return mark_of([each.pk for each in held.holders], [each.pk for each in held.rivals])


def save_holder(request: HttpRequest, night: Night) -> None:
    """Save the host's answer to one of these questions, and tell her what it changed."""
    holder = get_object_or_404(night.entrants, pk=posted_number(request, "holder"))
    of, is_last = request.POST.get("of", BUNCOS), "first" not in request.POST
    with noting_effects(night.pk) as effects:
        _check_seen(request, lock_night(night.pk), of, holder)
        name_holder_of(holder, of, is_last=is_last, by=user_of(request))
    if is_last:
        text = _("Saved. %(name)s had the last %(roll)s.")
    else:
        text = _("Saved. %(name)s had the first %(roll)s.")
    roll = roll_word(of, House.stored(night.rules).customs)
    messages.success(request, text % {"name": holder.name, "roll": roll})
    flash_effects(request, effects)


def _check_seen(request: HttpRequest, night: Night, of: str, holder: Entrant) -> None:
    """Refuse an answer on the console if the prop has moved on since the question was drawn."""
    for held in (each for each in held_props(night) if each.prop.of == of):
        is_a_repeat = held.holders == [holder] and not held.rivals
        if is_stale(request, _mark(held)) and not is_a_repeat:
            reason = _("Nothing was saved, because there is news of the %(prop)s. Look again.")
            raise Refused("stale", reason % {"prop": held.prop.name.lower()})
