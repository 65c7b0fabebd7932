"""Define the forms for booking, paying and changing a party."""

from dataclasses import replace
from typing import Any, cast
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from bookings.events.models import MAX_PARTY, Event
from bookings.reservations.answer_forms import answer_field
from bookings.reservations.guest_names import guests_in
from bookings.reservations.models import NOTE_LENGTH, Ticket
from bookings.reservations.order_forms import OrderFields
from bookings.reservations.orders import Order
from bookings.reservations.party import MAX_GUESTS, Party
from bookings.reservations.payment_hooks import CODE_LENGTH, payment_provider
from core.players.models import NAME_LENGTH
from core.ui.forms import EmailField, LineField
from core.ui.links import new_key
from core.ui.stale_forms import StaleCheckMixin

A_NAME = {"autocapitalize": "words", "autocomplete": "off"}


class CodeField(LineField):
    def __init__(self) -> None:
        typed = forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"})
        super().__init__(
            label=_("Promo code"), max_length=CODE_LENGTH, required=False, widget=typed
        )


class PayForm(forms.Form):
    code = CodeField()
    extra = forms.IntegerField(min_value=1, max_value=MAX_GUESTS, required=False)
    id = forms.UUIDField(required=False)


class CodeForm(forms.Form):
    code = CodeField()
    code.required = True


class BookingForm(forms.Form):
    name = LineField(
        label=_("Your name"),
        max_length=NAME_LENGTH,
        error_messages={"required": _("Enter a name, so that we can find it at the door.")},
        widget=forms.TextInput({**A_NAME, "autocomplete": "name"}),
    )
    email = EmailField(label=_("Your email"))
    seats = forms.TypedChoiceField(label=_("How many seats?"), coerce=int)
    guests = forms.CharField(
        label=_("Their names"),
        help_text=_("One guest on each line. Each gets a seat and a ticket. Names can come later."),
        required=False,
        widget=forms.Textarea({"rows": 3, "autocapitalize": "words"}),
    )
    note = LineField(
        label=_("Note for staff"),
        help_text=_("Such as a telephone number."),
        max_length=NOTE_LENGTH,
        required=False,
    )
    nonce = forms.CharField(widget=forms.HiddenInput, initial=new_key, required=False)
    # What the page showed her: the total, and how many people's questions.
    total = forms.IntegerField(widget=forms.HiddenInput, required=False)
    asked = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, *, event: Event, by_staff: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.event, self.by_staff = event, by_staff
        self.most = MAX_PARTY if by_staff else min(event.largest_party, event.seats)
        seats = cast(forms.ChoiceField, self.fields["seats"])
        seats.choices = [(count, _seats_label(count)) for count in range(1, self.most + 1)]
        seats.required = not self.is_bound or "seats" in self.data
        self._add_questions(by_staff)
        self.goods = OrderFields(self, event, by_staff=by_staff) if event.has_price_list else None
        if by_staff:
            self.fields["name"].label, self.fields["email"].label = _("Name"), _("Email")
            self.fields["email"].required = False
            for name in ("name", "email"):
                self.fields[name].widget.attrs["autocomplete"] = "off"
        else:
            del self.fields["note"]
        if (event.is_paid_first and not by_staff) or self._may_have_a_code():
            self.fields["code"] = CodeField()
        if event.price and by_staff:
            self.fields["free"] = forms.BooleanField(label=_("Free of charge"), required=False)

    def _may_have_a_code(self) -> bool:
        """Return whether there are codes. One that she typed is checked even if it has ended."""
        event = self.event
        return bool(event.price and (self.data.get("code") or payment_provider().has_codes(event)))

    def _add_questions(self, by_staff: bool) -> None:
        """Add a field for each question, and for each person where it is asked of each guest."""
        self.for_each_guest = {}
        for number, question in enumerate(self.event.asked):
            required = question.required and not by_staff
            if not question.each_guest:
                self.fields[f"answer-{number}"] = answer_field(question, required=required)
                continue
            self.for_each_guest[number] = replace(question, required=required)
            for at in range(MAX_PARTY if self.is_bound else self.most):
                field = answer_field(question, required=required and not at)
                self.fields[f"guest-{at}-{number}"] = field

    def people(self) -> list[tuple[list[forms.BoundField], bool]]:
        """Return each person's questions, the booker's first, and whether they show."""
        count = self.party_size
        people = [
            [self[f"guest-{at}-{number}"] for number in self.for_each_guest]
            for at in range(max(self.most, count) if self.for_each_guest else 0)
        ]
        return [(its, at < count or any(e.errors for e in its)) for at, its in enumerate(people)]

    @property
    def party_size(self) -> int:
        """Return how many people the form names or counts, even if it has errors."""
        data = getattr(self, "cleaned_data", {})
        return max(data.get("seats") or 1, 1 + len(data.get("guests", ())))

    @property
    def has_unseen_questions(self) -> bool:
        """Return whether the party has guests whose questions its page did not show."""
        return bool(self.for_each_guest) and self.party_size > (self.cleaned_data["asked"] or 1)

    def clean(self) -> None:
        """Require answers for named guests. An unnamed guest answers on her own ticket."""
        data = self.cleaned_data
        for at, name in enumerate(data.get("guests", ()), 1):
            for number, question in self.for_each_guest.items():
                if question.required and data.get(field := f"guest-{at}-{number}") == "":
                    self.add_error(field, _("Answer this for %(name)s.") % {"name": name})

    @property
    def asks_about_guests(self) -> bool:
        """Return whether the fields for seats and guests show. An error in one always shows."""
        return self.most > 1 or "guests" in self.errors or "seats" in self.errors

    def questions(self) -> list[forms.BoundField]:
        """Return the fields for the event's own questions."""
        return [self[name] for name in self.fields if name.startswith("answer-")]

    def clean_guests(self) -> tuple[str, ...]:
        data = self.cleaned_data
        seats = data.get("seats") or 1
        guests = guests_in(data["guests"], data.get("name", ""), seats)
        if len(guests) > MAX_GUESTS:
            reason = _("One booking can bring at most %(most)s guests.")
            raise forms.ValidationError(reason, params={"most": MAX_GUESTS})
        if any(len(guest) > NAME_LENGTH for guest in guests):
            reason = _("A name can have at most %(most)s characters. Put each on its own line.")
            raise forms.ValidationError(reason, params={"most": NAME_LENGTH})
        if 1 < seats <= len(guests):  # Someone who left the seats at one lets the names decide.
            reason = _(
                "You chose %(seats)s seats, but these guests and their booker need %(need)s. "
                "Choose more seats, or take a name out."
            )
            raise forms.ValidationError(reason, params={"seats": seats, "need": len(guests) + 1})
        return guests

    @property
    def party(self) -> Party:
        data: dict[str, Any] = self.cleaned_data
        guests = data["guests"] + ("",) * ((data["seats"] or 1) - 1 - len(data["guests"]))
        answers = tuple((str(each.label), data[each.name]) for each in self.questions())
        guest_answers = tuple(
            tuple((each.text, data[f"guest-{at}-{n}"]) for n, each in self.for_each_guest.items())
            for at in range(1 + len(guests) if self.for_each_guest else 0)
        )
        order, note = self.goods.order if self.goods else Order(), data.get("note", "")
        return Party(data["name"], data["email"], guests, answers, note, order, guest_answers)

    @property
    def request_id(self) -> str:
        """Return an id for this submission.

        A double click gives the same id. Going back to book for someone else gives a new one.
        """
        nonce = self.cleaned_data.get("nonce")
        return f"{nonce}/{self.party.digest}{self.code}" if nonce else ""

    @property
    def total_seen(self) -> int | None:
        """Return the total that her page showed, at a night with a price list."""
        return cast(int | None, self.cleaned_data["total"]) if self.goods else None

    @property
    def code(self) -> str:
        return str(self.cleaned_data.get("code", ""))


def _seats_label(count: int) -> str:
    return ngettext("%(count)s seat", "%(count)s seats", count) % {"count": count}


class NamesForm(StaleCheckMixin, forms.Form):
    """Ask for the name on each of a party's tickets."""

    def __init__(self, *, tickets: list[Ticket], **options: Any) -> None:
        super().__init__(**options)
        self.tickets = tickets
        for number, ticket in enumerate(tickets):
            is_booker = number == 0
            self.fields[ticket.pk.hex] = LineField(
                label=_("Your name") if is_booker else _("Guest %(number)s") % {"number": number},
                max_length=NAME_LENGTH,
                initial="" if ticket.unnamed else ticket.player.name,
                required=is_booker,
                widget=forms.TextInput(A_NAME),
            )

    def rows(self) -> list[tuple[Ticket, forms.BoundField]]:
        return [(ticket, self[ticket.pk.hex]) for ticket in self.tickets]

    @property
    def names(self) -> dict[UUID, str]:
        """Return the names that she changed, by ticket id.

        A page from before a guest was added has no field for her, and leaves her as she is.
        """
        posted = (each for each in self.changed_data if each in self.data)
        return {UUID(key): self.cleaned_data[key] for key in posted if key in self.cleaned_data}


class SubstituteForm(forms.Form):
    name = LineField(label=_("Her name"), max_length=NAME_LENGTH, widget=forms.TextInput(A_NAME))
    email = EmailField(label=_("Her email"), required=False)
    email.widget.attrs["autocomplete"] = "off"


class AddressForm(forms.Form):
    email = EmailField(label=_("The email that you booked with"))
