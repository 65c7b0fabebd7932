"""Define the forms for an event's plan, for how it repeats, and for cancelling it."""

import re
from dataclasses import asdict, replace
from datetime import date, datetime, time
from typing import Any, cast

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bookings.events import models as events
from bookings.events.form_fields import DecorField, MinutesField
from bookings.events.models import Admission, Event, Status, Visibility
from bookings.events.plan import WINDOW, YEARS, Plan
from bookings.events.planning import may_change_currency
from bookings.events.recurrence import Pattern, Repeat
from bookings.events.series import repeat_of
from bookings.events.series_wording import pattern_in_words
from core.pictures.forms import PictureField
from core.refusal import Invalid
from core.ui.forms import DateField, LineField, LinkField, MoneyField, TextField, WallTimeField
from core.ui.money import major_units, minor_units
from core.ui.stale_forms import SHOWN, StaleCheckMixin
from core.ui.text import one_line
from core.venues.models import ADDRESS_LENGTH, Venue

FOLDS = [
    (_("Theme"), "decor theme"),
    (
        _("Description and picture"),
        "description new_picture no_picture doors_minutes length_minutes min_age address",
    ),
    (_("Price"), "currency entry price pay_url"),
    (
        _("Who can book, and when"),
        "visibility booking_opens_at booking_closes_at largest_party questions booking_url",
    ),
]
NOT_IN_A_PLAN = {"day", "time", "new_picture", "no_picture", "revision", "was", "priced_in"}
AS_NOW = "as_now"
PICTURE_NAME = r"^[0-9a-f]{32}\.(jpg|png)\Z"


class PlanForm(StaleCheckMixin, forms.Form):
    title = LineField(label=_("Title"), max_length=events.TITLE_LENGTH, initial=_("Bunco night"))
    day = DateField(label=_("Date"), error_messages={"required": _("Choose a date.")})
    time = forms.TimeField(
        label=_("Starts at"), initial=time(19), widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    seats = forms.IntegerField(
        label=_("Seats"),
        help_text=_("Four to a table."),
        min_value=1,
        max_value=events.MAX_SEATS,
        initial=12,
    )
    description = TextField(
        label=_("Description"),
        help_text=_("Shown on the night’s page. Put **two stars** around words to make them bold."),
        max_length=events.DESCRIPTION_LENGTH,
        required=False,
        rows=4,
    )
    decor = DecorField(
        label=_("Decorations"),
        help_text=_("They dress the night’s page, tickets, poster, scorecards and big screen."),
    )
    doors_minutes = MinutesField((15, 30, 45, 60, 90), label=_("The doors open this much earlier"))
    length_minutes = MinutesField((60, 90, 120, 150, 180, 210, 240), label=_("It lasts about"))
    theme = LineField(
        label=_("Theme in your own words"),
        help_text=_("Such as “Pajamas” or “Pink for a cause”."),
        max_length=events.THEME_LENGTH,
        required=False,
    )
    new_picture = PictureField(label=_("Picture"), longest_side=events.PICTURE_PIXELS)
    no_picture = forms.BooleanField(label=_("Remove the picture"), required=False)
    picture = forms.RegexField(PICTURE_NAME, widget=forms.HiddenInput, required=False)
    revision = forms.IntegerField(widget=forms.HiddenInput, required=False)
    # The status and the currency that the page showed.
    was = forms.ChoiceField(choices=Status, widget=forms.HiddenInput, required=False)
    priced_in = forms.CharField(widget=forms.HiddenInput, required=False)
    min_age = forms.IntegerField(label=_("Youngest age"), min_value=1, max_value=99, required=False)
    address = LineField(
        label=_("Address"),
        help_text=_("Only if this night is somewhere else."),
        max_length=ADDRESS_LENGTH,
        required=False,
    )
    currency = forms.ChoiceField(
        label=_("Currency"),
        help_text=_("Nothing is converted. If you change it, check the price and the house rules."),
        required=False,
        widget=forms.RadioSelect({"class": "choices"}),
    )
    entry = forms.ChoiceField(
        label=_("Entry"),
        choices=Admission,
        initial=Admission.FREE,
        required=False,
        widget=forms.RadioSelect({"class": "choices"}),
    )
    price = MoneyField(label=_("Price of a seat"), required=False)
    pay_url = LinkField(
        label=_("Link where people pay"),
        help_text=_("Your own page, such as at PayPal or Venmo. You mark who has paid."),
        max_length=events.URL_LENGTH,
        required=False,
    )
    visibility = forms.ChoiceField(
        label=_("Who can see it"),
        choices=Visibility,
        initial=Visibility.PUBLIC,
        required=False,
        widget=forms.RadioSelect({"class": "choices"}),
    )
    booking_opens_at = WallTimeField(label=_("Booking opens"), required=False)
    booking_closes_at = WallTimeField(
        label=_("Booking closes"),
        help_text=_("Otherwise it closes when you start the game."),
        required=False,
    )
    largest_party = forms.IntegerField(
        label=_("Largest party"),
        min_value=1,
        max_value=events.MAX_PARTY,
        initial=events.MAX_PARTY,
        required=False,
    )
    questions = TextField(
        label=_("Questions for people who book"),
        help_text=_("One on each line, up to five. Nobody has to answer."),
        required=False,
    )
    booking_url = LinkField(
        label=_("Booked elsewhere, at"),
        help_text=_("The night’s button then leads there, and our form is off."),
        max_length=events.URL_LENGTH,
        required=False,
    )

    def __init__(self, *, venue: Venue, event: Event | None, **options: Any) -> None:
        self.venue, self.event = venue, event
        super().__init__(initial=self._initial_values(), **options)
        self.price_currency = self._offer_currencies()
        cast(MoneyField, self.fields["price"]).set_currency(self.price_currency, events.MAX_PRICE)
        self.fields["decor"].widget.attrs["accent"] = venue.accent
        for name in ("doors_minutes", "length_minutes"):
            cast(MinutesField, self.fields[name]).offer(self.initial.get(name))
        if not self.current_picture:
            del self.fields["no_picture"]
        if venue.is_private:
            del self.fields["visibility"]
        if event:
            self._lock_what_has_its_own_page(event)
        if not venue.takes_card_payments:
            entry = cast(forms.ChoiceField, self.fields["entry"])
            entry.choices = [each for each in Admission.choices if each[0] != Admission.CARD]
            entry.help_text = _("The owner can add card payments, on the venue’s page.")

    def _lock_what_has_its_own_page(self, event: Event) -> None:
        price, questions = self.fields["price"], self.fields["questions"]
        if event.has_price_list:
            price.disabled = True
            price.help_text = _("This night has a price list. Change it under Benefit.")
        if event.question_options:  # A reworded line would lose its options.
            questions.disabled = True
            questions.help_text = _("These have options. Change them under Benefit, in Questions.")

    def _offer_currencies(self) -> str:
        """Let a night in a former currency move to its venue's, and return the one chosen."""
        event, new = self.event, self.venue.currency
        if not (event and event.has_former_currency and may_change_currency(event)):
            del self.fields["currency"]
            return event.currency if event else new
        cast(forms.ChoiceField, self.fields["currency"]).choices = [
            (event.currency, gettext("%(code)s, as it was planned") % {"code": event.currency}),
            (new, gettext("%(code)s, the venue’s currency now") % {"code": new}),
        ]
        return new if self.data.get("currency") == new else event.currency

    @property
    def current_picture(self) -> str:
        """Return the picture that she has just chosen, or else the one that the event has."""
        chosen = self.data.get("picture", "")
        if re.match(PICTURE_NAME, chosen):
            return str(chosen)
        return self.event.picture if self.event else ""

    def _initial_values(self) -> dict[str, object]:
        if not (event := self.event):
            latest = self.venue.events.order_by("starts_at").last()
            seats = {"seats": latest.planned_seats or latest.seats} if latest else {}
            return {"priced_in": self.venue.currency, **seats}
        return {
            **asdict(Plan.of(event)),
            **{name: self._wall_time(getattr(event, name)) for name in WINDOW},
            "picture": "",
            "revision": event.revision,
            "was": event.status,
            "priced_in": event.currency,
            "day": event.local_start.date(),
            "time": self._wall_time(event.starts_at).time(),
            "price": major_units(event.price, event.currency) or None,
            "questions": "\n".join(event.questions),
        }

    def _wall_time(self, instant: datetime) -> datetime:
        return instant and self.venue.wall(instant).replace(second=0, microsecond=0)

    def folds(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """Return each fold's title and fields, and whether it is open."""
        folds = [
            (str(title), [self[name] for name in names.split() if name in self.fields])
            for title, names in FOLDS
        ]
        # A picture that was just chosen shows, so that she sees that it has been kept.
        return [
            (title, fields, any(each.errors or each.name in self.files for each in fields))
            for title, fields in folds
        ]

    def clean_questions(self) -> list[str]:
        questions = list(filter(None, map(one_line, self.cleaned_data["questions"].splitlines())))
        if len(questions) > events.MAX_QUESTIONS:
            raise forms.ValidationError(_("Ask at most five questions."))
        if any(len(each) > events.QUESTION_LENGTH for each in questions):
            reason = _("A question can have at most %(most)s characters.")
            raise forms.ValidationError(reason, params={"most": events.QUESTION_LENGTH})
        return questions

    def clean(self) -> None:
        data = self.cleaned_data
        # A browser forgets a chosen file, so the stored one rides along while errors are fixed.
        kept = "" if data.get("no_picture") else data.get("picture", "")
        self.data = cast(Any, self.data).copy()
        cast(Any, self.data)["picture"] = data.get("new_picture") or kept
        data["picture"] = data.get("new_picture") or (
            "" if data.get("no_picture") else self.current_picture
        )
        self._check_price_was_seen()
        if not self.data.get(SHOWN):
            self._check_unchanged_by_others()
        if "day" in data and "time" in data and not self.keeps_its_time:
            self._check_start(datetime.combine(data["day"], data["time"]))

    def _check_price_was_seen(self) -> None:
        """Add an error if the price would be saved in another currency than the page showed."""
        shown = self.cleaned_data.get("priced_in") or self.initial["priced_in"]
        cast(Any, self.data)["priced_in"] = self.price_currency
        if shown != self.price_currency and self.cleaned_data.get("price"):
            reason = gettext("This price is now in %(new)s, not %(old)s. Check it, and save again.")
            self.add_error("price", reason % {"new": self.price_currency, "old": shown})

    def _check_unchanged_by_others(self) -> None:
        """Add an error if someone else changed the event after a page of 0.1.0 was opened.

        That page sends only the revision. Once she has been told, saving again overwrites.
        """
        differing = [
            str(self.fields[name].label) for name in self.changed_data if self.fields[name].label
        ]
        if (
            self.event
            and differing
            and self.cleaned_data.get("revision") not in (None, self.event.revision)
        ):
            cast(Any, self.data)["revision"] = self.event.revision
            reason = gettext(
                "This night was changed after you opened this page, so nothing is saved yet. "
                "Your page differs from it in: %(fields)s. Save again to overwrite those."
            )
            self.add_error(None, reason % {"fields": ", ".join(differing)})

    @property
    def keeps_its_time(self) -> bool:
        """Return whether this edits an event and leaves its date and time alone."""
        return self.event is not None and not {"day", "time"} & set(self.changed_data)

    def _may_be_past(self) -> bool:
        """Return whether this corrects one night that has started, and no later dates with it."""
        has_started = self.event is not None and self.event.booking_closed
        return has_started and self.cleaned_data.get("scope") != "later"

    def _check_start(self, wall: datetime) -> None:
        has_passed = wall < self.venue.wall(timezone.now() - events.USUAL_LENGTH)
        if wall.year > YEARS[-1] or (wall.year < YEARS[0] and self._may_be_past()):
            self.add_error("day", _("Choose a date from the years 2000 to 2099."))
        elif has_passed and not self._may_be_past():
            self.add_error("day", _("That date and time have passed."))
            if not self.event:
                self.add_error(
                    "day", _("For its results, choose “Enter a past night” on the venue’s page.")
                )
        elif self.venue.wall(self.venue.instant(wall)) != wall:
            reason = _("The clocks go forward that day, so this time does not exist.")
            self.add_error("time", reason)

    def plan(self, status: Status) -> Plan:
        """Return the plan that the valid form describes."""
        data, venue = self.cleaned_data, self.venue
        wall = datetime.combine(data["day"], data["time"])
        values = {name: data[name] for name in data.keys() - NOT_IN_A_PLAN if data[name]}
        values |= {name: venue.instant(values[name]) for name in WINDOW if name in values}
        values["price"] = minor_units(data["price"] or 0, self.price_currency)
        values["currency"] = self.price_currency
        if self.event and data["entry"] == Admission.FREE and "price" not in self.changed_data:
            values["price"] = 0  # She chose Free, and left the old price where it was.
        if venue.is_private:
            values["visibility"] = self.event.visibility if self.event else Visibility.INVITATION
        if self.event and status == data["was"]:
            status = Status(self.event.status)  # She pressed the button that only saves.
        plan = Plan(**values, starts_at=venue.instant(wall), status=status)
        if not self.event:
            return plan
        # What she left alone stays to the second, and a booking window moves with its night.
        before = Plan.of(self.event)
        plan = replace(plan, question_options=before.question_options)
        moved = before if self.keeps_its_time else before.moved_to(wall, venue)
        untouched = ["starts_at", *(name for name in WINDOW if name not in self.changed_data)]
        if "description" in data and data["description"] == _as_typed(before.description):
            untouched.append("description")
        return replace(plan, **{name: getattr(moved, name) for name in untouched})


def _as_typed(text: str) -> str:
    """Return a stored text as it comes back from a form that did not change it."""
    return text.replace("\r\n", "\n").strip()


class RepeatForm(StaleCheckMixin, forms.Form):
    scope = forms.ChoiceField(
        label=_("Change"),
        choices=[("one", _("Only this date")), ("later", _("This and all later dates"))],
        initial="one",
        required=False,
        widget=forms.RadioSelect({"class": "choices"}),
    )
    pattern = forms.ChoiceField(label=_("Repeats"), required=False)
    last_day = DateField(
        label=_("Last date"),
        help_text=_("It is included. With none, the series goes on until you end it."),
        required=False,
    )

    def __init__(self, *, event: Event | None, **options: Any) -> None:
        self.event = event
        self.series = event.series if event and event.series_day else None
        first = (AS_NOW, pattern_in_words(self.series)) if self.series else ("", _("Just once"))
        initial = {"pattern": first[0], "last_day": self.series and self.series.last_day}
        super().__init__(initial=initial, **options)
        cast(forms.ChoiceField, self.fields["pattern"]).choices = [
            first,
            (Pattern.WEEKLY.value, _("Every week")),
            (Pattern.FORTNIGHTLY.value, _("Every second week")),
            (Pattern.NTH_WEEKDAY.value, _("Monthly, as in “the second Tuesday”")),
            (Pattern.LAST_WEEKDAY.value, _("Monthly, as in “the last Friday”")),
            (Pattern.SAME_DATE.value, _("Monthly, on the same date")),
        ]
        if not self.series:
            del self.fields["scope"]

    def add_prefix(self, field_name: str) -> str:
        """Give the stale check's field a name of its own, since it shares a page with another."""
        return f"repeat_{SHOWN}" if field_name == SHOWN else super().add_prefix(field_name)

    @property
    def for_later_dates(self) -> bool:
        return self.cleaned_data.get("scope") == "later"

    def clean(self) -> None:
        data = self.cleaned_data
        changed = {"pattern", "last_day"} & set(self.changed_data) if data.get("pattern") else ()
        if self.series and changed and not self.for_later_dates:
            reason = _("How it repeats belongs to the series. Choose this and all later dates.")
            self.add_error("scope", reason)
        if not self.series and data.get("last_day") and not data.get("pattern"):
            self.add_error("pattern", _("There is a last date, so say how the night repeats."))

    def repeat(self, day: date) -> Repeat | None:
        """Return how the event repeats from this day, or None if it does not."""
        chosen, last_day = self.cleaned_data["pattern"], self.cleaned_data["last_day"]
        if last_day and last_day < day:
            raise Invalid("last_day", gettext("The last date cannot come before this one."))
        if self.series and self.event and chosen in (AS_NOW, ""):
            now = replace(repeat_of(self.series), last_day=last_day)
            if day == self.event.local_start.date():
                return now
            rule = now.pattern.rule(day) if now.pattern else now.rule
        elif chosen:
            rule = Pattern(chosen).rule(day)
        else:
            return None
        if next(Repeat(rule, day).days(), None) != day:
            reason = gettext("The date above does not fit this pattern. Change one of them.")
            raise Invalid("repeat", reason)
        return Repeat(rule, day, last_day)


class CancelForm(forms.Form):
    note = LineField(
        label=_("Why"),
        help_text=_("It shows on the night’s page and on tickets."),
        max_length=events.NOTE_LENGTH,
        required=False,
    )
    later = forms.BooleanField(label=_("Also cancel all later dates of the series"), required=False)
    # The seats that the page said were booked, at this date and at the later ones.
    seats_seen = forms.IntegerField(widget=forms.HiddenInput, required=False)
    later_seats_seen = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def clean(self) -> None:
        """Add an error if more is booked than the page said. The view gives that as `initial`."""
        data = self.cleaned_data
        names = ["seats_seen", *(["later_seats_seen"] if data.get("later") else [])]
        if any(data.get(name) is not None and data[name] < self.initial[name] for name in names):
            self.data = cast(Any, self.data).copy()
            for name, seats in self.initial.items():
                cast(Any, self.data)[name] = seats
            reason = _("More people have booked, so nothing is canceled yet. Check the figures.")
            self.add_error(None, reason)
