"""Defines the editor's forms for the rolls that a house gives a name to."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from core.ui.forms import LineField, refusals_shown_on
from core.ui.text import one_line
from games.nights.house.words import dice_text
from games.nights.rule_errors import refusing_rule_errors
from games.rules.named_rolls import MAX_NAMED_ROLLS, NAME_LENGTH, NamedRoll, read_named_rolls

PLACES = [str(each) for each in range(1, MAX_NAMED_ROLLS + 1)]


class RollForm(forms.Form):
    """Asks for one named roll. `roll` holds it, or None if it is empty or wrong."""

    name = LineField(label=_("Its name"), max_length=NAME_LENGTH, required=False)
    dice = forms.CharField(
        label=_("Its dice"),
        max_length=20,
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "placeholder": "1-2-3"}),
    )
    unless_bunco = forms.BooleanField(label=_("Not in a round where it is a bunco"), required=False)

    def __init__(self, place: str, roll: NamedRoll | None, **options: Any) -> None:
        initial = {**roll.as_json(), "dice": dice_text(roll.dice)} if roll else None
        super().__init__(prefix=f"roll-{place}", initial=initial, **options)
        self.place, self.roll = place, None if self.is_bound else roll
        self.is_shown = bool(self["name"].value() or self["dice"].value())

    @property
    def faces(self) -> str:
        return " ".join(map(str, self.roll.dice)) if self.roll else ""

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors or not (data["name"] or data["dice"]):
            return
        if not data["name"]:
            self.add_error("name", _("Give this roll a name, or remove it."))
        elif not re.fullmatch("[1-6]{3}", faces := re.sub(r"[\s,;.–-]", "", data["dice"])):
            self.add_error("dice", _("Give three dice from 1 to 6, such as 1-2-3."))
        else:
            self.roll = NamedRoll(data["name"], tuple(map(int, faces)), data["unless_bunco"])


class RollForms:
    """Holds a form for each roll that a house may name. A post without them keeps `stored`."""

    def __init__(self, stored: Sequence[NamedRoll], posted: QueryDict | None, frozen: bool) -> None:
        was_posted = posted is not None and any(name.startswith("roll-") for name in posted)
        data, by_place = posted if was_posted else None, dict(zip(PLACES, stored, strict=False))
        typed = [RollForm(at, by_place.get(at), data=data) for at in PLACES]
        self.forms = [RollForm(at, by_place.get(at)) for at in PLACES] if frozen else typed
        self.rolls = _checked(self.forms)
        self.ignores_changes = frozen and _checked(typed) != self.rolls
        # Prizes are for the rolls that her page showed, even if play has since fixed others.
        shown = typed if self.ignores_changes else self.forms
        self.names = {each.place: name for each in shown if (name := _name_in(each))}
        for form in self.forms:
            for field in form.fields.values():
                field.disabled = frozen

    def __iter__(self) -> Iterator[RollForm]:
        return iter(self.forms)

    def is_valid(self) -> bool:
        return not any(each.errors for each in self)

    @property
    def has_room(self) -> bool:
        return not all(each.is_shown for each in self)

    def show_another(self) -> None:
        for form in [each for each in self if not each.is_shown][:1]:
            form.is_shown = True


def _name_in(form: RollForm) -> str:
    return form.roll.name if form.roll else one_line(form["name"].value() or "")


def _checked(roll_forms: Sequence[RollForm]) -> tuple[NamedRoll, ...]:
    """Return the rolls that the rules allow together. Each other one gets an error."""
    rolls: tuple[NamedRoll, ...] = ()
    for form in roll_forms:
        if not form.errors and form.roll:
            with refusals_shown_on(form), refusing_rule_errors():
                rolls = read_named_rolls("name", [each.as_json() for each in (*rolls, form.roll)])
    return rolls
