"""Draws the rules editor, or only the parts of it that change as she types."""

from dataclasses import dataclass, field, replace

from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from core.refusal import Refused
from core.ui.money import format_money, minor_units
from games.houses.editor import Editor
from games.houses.limits import MAX_PRIZES
from games.houses.preview import forecast_of, priced_in, sheet_of
from games.houses.readings import pot_reading, prize_reading
from games.nights.house import House
from games.rules.prizes import Prize

NOT_OF_THE_HOUSE = {NON_FIELD_ERRORS, "name", "players"}


@dataclass(slots=True)
class _Draft:
    """Holds as much of the house as makes sense so far, and the prize on each line."""

    prizes: list[Prize | None] = field(default_factory=list)
    house: House | None = None
    pot_problem: str = ""  # If there is one, the house has no prizes.


def editor_page(editor: Editor, **context: object) -> HttpResponse:
    """Return the editor. For htmx, return its forecast, or else its sheet and readings."""
    request, draft = editor.request, _draft(editor)
    players = getattr(editor.form, "cleaned_data", {}).get("players", editor.usual_players)
    asked = request.POST.get("preview")
    forecast = draft.house and asked in ("", "forecast") and forecast_of(draft.house, players)
    if editor.is_live and asked == "forecast":
        return render(request, "houses/forecast.html", {"forecast": forecast})
    priced = priced_in(editor.currency, editor.venue)
    page = {
        "form": editor.form,
        "prize_forms": editor.prize_forms,
        "roll_forms": editor.roll_forms,
        "choices": editor.choices,
        "venue": editor.venue,
        "frozen": editor.frozen,
        "currency": editor.currency,
        "old_amounts": _old_amounts(editor),
        "sheet": draft.house and sheet_of(draft.house, editor.venue),
        "sheet_is_open": asked == "",
        "forecast": forecast,
        "problems": (problems := _problems(editor, draft)),
        "refusals": list(editor.form.non_field_errors()) or _not_saved(editor, problems),
        "most_prizes": MAX_PRIZES,
        "is_full": len(editor.prize_forms) >= MAX_PRIZES,
        "rolls_are_open": not editor.roll_forms.is_valid()
        or "_roll" in request.POST.get("step", ""),
        "example_amount": format_money(minor_units(10, priced.currency), priced),
        **_readings(editor, draft, players),
    }
    template = "houses/live.html" if editor.is_live else "houses/editor.html"
    return render(request, template, page | context)


def _draft(editor: Editor) -> _Draft:
    if editor.posted is None:
        house = editor.start.for_currency(editor.currency)
        fits = editor.start.fits(editor.currency)
        return _Draft([each if fits else None for each in house.prizes.prizes], house)
    draft = _Draft([each.prize if each.is_valid() else None for each in editor.prize_forms])
    if editor.form.errors.keys() <= NOT_OF_THE_HOUSE:
        draft.house = editor.form.house((), editor.roll_forms.rolls)
        try:
            draft.house = editor.form.house(
                tuple(filter(None, draft.prizes)), editor.roll_forms.rolls
            )
        except Refused as refusal:
            draft.pot_problem = refusal.reason
    return draft


def _readings(editor: Editor, draft: _Draft, players: int) -> dict[str, object]:
    """Return each prize's form with how it was read, and what becomes of the pot."""
    priced = priced_in(editor.currency, editor.venue)
    house = draft.house or replace(editor.start, customs=editor.choices.customs)
    pot = draft.house.prizes.pot(players, "") if draft.house and not draft.pot_problem else None
    amounts = iter(pot.amounts if pot else ())
    readings = [
        prize_reading(each, next(amounts, None), house, priced) if each else ""
        for each in draft.prizes
    ]
    return {
        "lines": list(zip(editor.prize_forms, readings, strict=True)),
        "pot": pot_reading(pot, players, priced) if pot else draft.pot_problem,
        "pot_is_wrong": bool(draft.pot_problem or (pot and pot.short)),
    }


def _problems(editor: Editor, draft: _Draft) -> list[str]:
    """Return what would stop a save, each after the label of its field or line."""
    fields = [*editor.form, *(each for form in editor.roll_forms for each in form)]
    return [
        *(f"{each.label}: {error}" for each in fields for error in each.errors),
        *(
            f"{form.title}: {each}"
            if form["category"].value()
            else _("Prize %(number)s: %(problem)s") % {"number": number, "problem": each}
            for number, form in enumerate(editor.prize_forms, 1)
            for each in form.problems
        ),
        *filter(None, [draft.pot_problem]),
    ]


def _not_saved(editor: Editor, problems: list[str]) -> list[str]:
    """Return the words that head a refused form, whose first problem may be far down the page."""
    return [_("Nothing was saved."), problems[0]] if editor.is_saving and problems else []


def _old_amounts(editor: Editor) -> list[str]:
    """Return the amounts that were left out because they are in another currency."""
    if editor.start.fits(editor.currency):
        return []
    prizes, priced = editor.start.prizes, priced_in(editor.start.currency, editor.venue)
    amounts = [prizes.stake, *(each.amount for each in prizes.prizes)]
    return [format_money(each, priced) for each in amounts if each]
