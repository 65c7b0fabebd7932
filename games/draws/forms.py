"""Define the forms for raffles, prizes, a winner from a bowl and a buyer's choice of baskets."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bookings.events.models import Event
from bookings.products.models import NAME_LENGTH, Raffle
from bookings.reservations.models import Ticket
from core.players.models import NAME_LENGTH as WINNER_LENGTH
from core.refusal import Invalid
from core.ui.adding_forms import AddingForm
from core.ui.forms import CountField, LineField, TextField
from core.ui.stale_forms import StaleCheckMixin
from games.draws.drawing import Slip, possible_winners, slip_for
from games.draws.lookups import still_to_draw
from games.draws.models import DESCRIPTION_LENGTH, DONOR_LENGTH, PRIZE_LENGTH, Prize
from games.draws.pasting import Gift, read_prizes

MOST_ON_A_BASKET = 100_000_000


class PrizeListField(TextField):
    def __init__(self, label: Any) -> None:
        hint = _(
            "Put one on each line, with its donor after a comma: “Spa day, Rose Salon”. Or paste "
            "a spreadsheet’s columns of prize, donor and description."
        )
        super().__init__(label=label, help_text=hint, rows=6)

    def clean(self, value: Any) -> list[Gift]:
        try:
            return read_prizes(super().clean(value))
        except Invalid as error:
            raise forms.ValidationError(error.reason) from error


def _split_field() -> forms.IntegerField:
    label = _("The winner’s share of the pot, in percent")
    return forms.IntegerField(label=label, min_value=1, max_value=100, initial=50)


class AddPrizesForm(AddingForm):
    prizes = PrizeListField(_("Prizes to add"))


class NewSplitForm(AddingForm):
    prefix = "split"
    name = LineField(label=_("Name of the 50/50"), max_length=NAME_LENGTH, initial="50/50")
    split = _split_field()


class NewBasketsForm(AddingForm):
    prefix = "baskets"
    name = LineField(
        label=_("Name of the raffle"), max_length=NAME_LENGTH, initial=_("Basket raffle")
    )
    prizes = PrizeListField(_("Baskets"))


class RaffleForm(StaleCheckMixin, forms.Form):
    name = LineField(label=_("Name"), max_length=NAME_LENGTH)
    split = _split_field()

    def __init__(self, *, raffle: Raffle, **options: Any) -> None:
        super().__init__(initial={"name": raffle.name, "split": raffle.split}, **options)
        if not raffle.split:
            del self.fields["split"]


class PrizeForm(StaleCheckMixin, forms.Form):
    name = LineField(label=_("Prize"), max_length=PRIZE_LENGTH)
    donor = LineField(label=_("Donor"), max_length=DONOR_LENGTH, required=False)
    description = LineField(
        label=_("Description"),
        max_length=DESCRIPTION_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )

    def __init__(self, *, prize: Prize, **options: Any) -> None:
        initial = {name: getattr(prize, name) for name in ("name", "donor", "description")}
        super().__init__(initial=initial, **options)


class PrizeChoice(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, prize: Prize) -> str:
        return prize.name


class WinnerChoice(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, ticket: Ticket) -> str:
        if not ticket.position:
            return ticket.player.name
        if ticket.unnamed:
            words = {"name": ticket.booking.name, "number": ticket.position}
            return gettext("Guest %(number)s of %(name)s") % words
        names = {"name": ticket.player.name, "booker": ticket.booking.name}
        return gettext("%(name)s, with %(booker)s") % names


class ByHandForm(AddingForm):
    """This form chooses a prize, and names its winner if that was drawn from a real bowl."""

    prize = PrizeChoice(
        None,
        label=_("Prize"),
        empty_label=None,
        error_messages={"invalid_choice": _("That prize has been drawn or removed since.")},
    )
    ticket = WinnerChoice(None, label=_("Winner"), required=False, empty_label=_("Choose a name"))
    name = LineField(
        label=_("Or a name that is not on the list"), max_length=WINNER_LENGTH, required=False
    )

    def __init__(self, *, event: Event, raffle: Raffle | None, **options: Any) -> None:
        super().__init__(**options)
        self.event = event
        self.fields["ticket"].queryset = possible_winners(event)  # type: ignore[attr-defined]
        self.fields["prize"].queryset = still_to_draw(event, raffle)  # type: ignore[attr-defined]
        if raffle and raffle.split:
            del self.fields["prize"]

    def clean(self) -> None:
        named = [self.cleaned_data.get(each) for each in ("ticket", "name")]
        if "pick" in self.data and any(named):
            reason = _("You have named a winner. Record her, or clear the name to draw here.")
            raise forms.ValidationError(reason)
        if "pick" not in self.data and not self.errors and all(named) == any(named):
            raise forms.ValidationError(_("Choose the winner or type her name, but not both."))

    @property
    def slip(self) -> Slip | None:
        ticket, name = self.cleaned_data["ticket"], self.cleaned_data["name"]
        return Slip(ticket) if ticket else slip_for(self.event, name) if name else None


class BasketsForm(StaleCheckMixin, forms.Form):
    """This form has a number of chances for each basket that is left."""

    def __init__(
        self, *, baskets: Sequence[Prize], placed: Mapping[UUID, int], **options: Any
    ) -> None:
        super().__init__(**options)
        self.baskets = baskets
        for each in baskets:
            field = CountField(each.name, MOST_ON_A_BASKET, initial=placed.get(each.pk))
            field.widget.attrs["placeholder"] = "0"
            self.fields[f"on-{each.pk}"] = field

    def clean(self) -> None:
        gone = (e for e in self.data if e.startswith("on-") and e not in self.fields)
        if any(self.data[each].strip("0 ") for each in gone):
            reason = _("One of those baskets has been drawn or removed. Please choose again.")
            raise forms.ValidationError(reason)

    @property
    def rows(self) -> list[tuple[Prize, forms.BoundField]]:
        return [(each, self[f"on-{each.pk}"]) for each in self.baskets]

    @property
    def wanted(self) -> dict[UUID, int]:
        return {each.pk: self.cleaned_data[f"on-{each.pk}"] or 0 for each in self.baskets}
