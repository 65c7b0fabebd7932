"""Define the forms for a cause, a sponsor, and an entry of income or expense."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from bookings.causes import models as causes
from bookings.causes.editing import cause_of
from bookings.events.models import Event
from bookings.events.movements import Method
from core.pictures.forms import PictureField
from core.ui.adding_forms import AddingForm
from core.ui.forms import LineField, MoneyField, TextField
from core.ui.money import major_units
from core.ui.stale_forms import StaleCheckMixin


class CauseForm(StaleCheckMixin, forms.Form):
    name = LineField(
        label=_("Who is it for?"),
        max_length=causes.NAME_LENGTH,
        error_messages={"required": _("Say who the night is for, such as the food pantry.")},
    )
    goal = MoneyField(label=_("Your goal"), required=False)
    about = TextField(
        label=_("What will the money do?"), max_length=causes.ABOUT_LENGTH, required=False
    )

    def __init__(self, *, event: Event, **options: Any) -> None:
        if cause := cause_of(event):
            goal = cause.goal and major_units(cause.goal, event.currency)
            options["initial"] = {"name": cause.name, "about": cause.about, "goal": goal}
        super().__init__(**options)
        cast(MoneyField, self.fields["goal"]).set_currency(event.currency, causes.MAX_AMOUNT)


class SponsorForm(StaleCheckMixin, forms.Form):
    name = LineField(label=_("Sponsor’s name"), max_length=causes.NAME_LENGTH)
    logo = PictureField(label=_("Logo"), longest_side=causes.LOGO_PIXELS)
    no_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    def __init__(self, *, sponsor: causes.Sponsor | None = None, **options: Any) -> None:
        super().__init__(initial={"name": sponsor and sponsor.name}, prefix="sponsor", **options)
        if not (sponsor and sponsor.logo):
            del self.fields["no_logo"]


class EntryForm(AddingForm):
    """Ask for an amount and what it is for. The button says which way the money goes."""

    what = LineField(
        label=_("What for"),
        help_text=_("Such as the silent auction, or the hall’s rent."),
        max_length=causes.WHAT_LENGTH,
    )
    amount = MoneyField(
        label=_("Amount"),
        error_messages={"min_value": _("Leave out the minus sign, and tap “Add as an expense”.")},
    )
    method = forms.ChoiceField(
        label=_("How it was paid"),
        help_text=_("Cash counts in the total under Money, but in none of the door’s cash boxes."),
        choices=Method.choices,
        initial=Method.CHECK,
    )

    def __init__(self, *, event: Event, **options: Any) -> None:
        super().__init__(**options)
        cast(MoneyField, self.fields["amount"]).set_currency(event.currency, causes.MAX_AMOUNT)
