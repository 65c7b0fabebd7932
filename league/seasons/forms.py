"""These forms set up a season, adjust points and invite finalists."""

import re
from hashlib import sha256
from typing import Any, cast
from uuid import UUID, uuid4, uuid5

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from bookings.events.models import Event
from core.accounts.models import User
from core.players.models import Player
from core.ui.dates import short_date
from core.ui.forms import DateField, LineField, LongSelect, WallTimeField
from core.ui.stale_forms import StaleCheckMixin
from league.seasons.finals import MAX_FINALISTS, NewNight, nights_for_finals, venues_for_finals
from league.seasons.honors import Honor
from league.seasons.models import MAX_ADJUSTMENT, NAME_LENGTH, REASON_LENGTH, REWARD_LENGTH, Season
from league.seasons.names import distinct_names
from league.seasons.planning import events_to_choose_from
from league.seasons.scheme import MAX_NIGHTS, MAX_PLACES, MAX_POINTS, Scheme, TieBreak

PARTS = ("per_win", "per_bunco", "per_night", "per_card_point")
TIE_BREAKS = {"tie_1": _("Ties go to"), "tie_2": _("Then to"), "tie_3": _("And then to")}
MOST_EVENTS_OFFERED = 400


def _points_field(label: Any, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, min_value=0, max_value=MAX_POINTS, required=False
    )


def _event_label(event: Event) -> str:
    return f"{short_date(event.starts_at, event.venue)} · {event.title} · {event.venue.name}"


class SeasonForm(StaleCheckMixin, forms.Form):
    name = LineField(label=_("Name"), max_length=NAME_LENGTH)
    starts_on = DateField(label=_("First day"), required=False)
    ends_on = DateField(label=_("Last day"), required=False)
    events = forms.TypedMultipleChoiceField(
        label=_("The nights that count"),
        help_text=_(
            "With any checked, the dates above are not used. Copies of a checked night count too."
        ),
        coerce=UUID,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
    )
    per_win = _points_field(_("A round won"))
    per_bunco = _points_field(_("A bunco"))
    per_night = _points_field(_("Turning up"))
    per_card_point = _points_field(_("A card point"))
    placing = LineField(
        label=_("The night’s placing"),
        help_text=_(
            "Points for first, second and so on, such as 10, 7, 5. It goes by wins, then buncos."
        ),
        max_length=300,
        required=False,
    )
    best = forms.IntegerField(
        label=_("Count only her best … nights"), min_value=1, max_value=MAX_NIGHTS, required=False
    )
    minimum = forms.IntegerField(
        label=_("Nights needed to be ranked"), min_value=0, max_value=MAX_NIGHTS, required=False
    )

    publish = forms.ChoiceField(
        label=_("Who may see the standings?"),
        choices={"yes": _("Anyone, by first name and last initial."), "no": _("Only players")},
        initial="yes",
        required=False,
        widget=forms.RadioSelect({"class": "choices"}),
    )
    # What a page of release 0.1.0 sends in place of `shown`.
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *, season: Season, **options: Any) -> None:
        self.season, scheme = season, season.scheme
        chosen = list(
            Event.objects.filter(chosen_by=season.pk).select_related("venue").order_by("pk")
        )
        initial = {
            **{name: getattr(season, name) for name in ("name", "starts_on", "ends_on")},
            **{name: value or None for name, value in scheme.as_json().items()},
            **dict(zip(TIE_BREAKS, scheme.tie_breaks, strict=False)),
            **{f"prize_{honour}": reward for honour, reward in season.prizes.items()},
            "placing": ", ".join(map(str, scheme.placing)),
            "events": [each.pk for each in chosen],
        }
        self.as_it_is = (
            ""
            if season._state.adding
            else sha256(repr(sorted(initial.items())).encode()).hexdigest()
        )
        super().__init__(initial={**initial, "seen": self.as_it_is}, **options)
        self.asks_to_publish = season._state.adding and season.league.must_ask_to_publish
        if not self.asks_to_publish:
            del self.fields["publish"]
        offered = {
            *events_to_choose_from(season.league).filter(is_cancelled=False)[:MOST_EVENTS_OFFERED],
            *chosen,
        }
        cast(forms.ChoiceField, self.fields["events"]).choices = [
            (each.pk, _event_label(each))
            for each in sorted(offered, key=lambda each: each.starts_at)
        ]
        breaks = [
            ("", _("Nobody: they share the rank")),
            *((each.value, capfirst(each.label)) for each in TieBreak),
        ]
        for name, label in TIE_BREAKS.items():
            self.fields[name] = forms.ChoiceField(label=label, choices=breaks, required=False)
        for honour in Honor:
            self.fields[f"prize_{honour}"] = LineField(
                label=honour.label, max_length=REWARD_LENGTH, required=False
            )

    @property
    def events_fold_is_open(self) -> bool:
        """Return whether the list of nights starts unfolded, as it has a tick or an error."""
        return bool(self["events"].value() or self["events"].errors)

    def folds(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """Return each fold's title and fields, and whether it is open."""
        names = {
            gettext("Best nights, minimum and ties"): ["best", "minimum", *TIE_BREAKS],
            gettext("Prizes"): [f"prize_{honour}" for honour in Honor],
        }
        folds = [(title, [self[name] for name in fields]) for title, fields in names.items()]
        return [
            (title, fields, any(each.errors or each.value() for each in fields))
            for title, fields in folds
        ]

    def clean_placing(self) -> list[int]:
        numbers = list(filter(None, re.split(r"[,;/\s]+", self.cleaned_data["placing"])))
        if len(numbers) > MAX_PLACES or not all(
            each.isdecimal() and int(each) <= MAX_POINTS for each in numbers
        ):
            reason = _("Enter up to 50 whole numbers from 0 to 1,000, with commas between them.")
            raise forms.ValidationError(reason)
        return list(map(int, numbers))

    def clean(self) -> None:
        data, others = self.cleaned_data, self.season.league.seasons.exclude(pk=self.season.pk)
        for name in ("starts_on", "ends_on"):
            if not (data.get("events") or data.get(name) or name in self.errors):
                self.add_error(name, _("Choose a date."))
        if data["seen"] not in ("", self.as_it_is) and self.changed_data != ["seen"]:
            self.data = cast(Any, self.data).copy()
            cast(Any, self.data)["seen"] = self.as_it_is
            reason = gettext(
                "Someone has changed this season since you opened it. It is now: %(now)s "
                "Save again to overwrite that."
            )
            self.add_error(
                None, reason % {"now": f"{self.season.name}. {self.season.scheme.in_words()}"}
            )
        if "name" in self.changed_data and others.filter(name=data.get("name")).exists():
            self.add_error("name", _("The league has a season of this name already."))

    def changed_season(self) -> Season:
        """Return the season with the form's changes, without saving it."""
        season, data = self.season, self.cleaned_data
        season.name, season.by_events = data["name"], bool(data["events"])
        season.starts_on, season.ends_on = data["starts_on"], data["ends_on"]
        season.scoring = Scheme.stored(
            {
                **{name: data[name] or 0 for name in (*PARTS, "minimum")},
                "placing": data["placing"],
                "best": data["best"],
                "tie_breaks": [data[name] for name in TIE_BREAKS if data[name]],
            }
        ).as_json()
        season.prizes = {
            each.value: data[f"prize_{each}"] for each in Honor if data[f"prize_{each}"]
        }
        return season


class AdjustmentForm(forms.Form):
    id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    points = forms.IntegerField(
        label=_("Points"),
        help_text=_("With a minus, to take some away."),
        min_value=-MAX_ADJUSTMENT,
        max_value=MAX_ADJUSTMENT,
    )
    reason = LineField(
        label=_("Reason"), help_text=_("Anyone can read it."), max_length=REASON_LENGTH
    )

    def __init__(self, *, season: Season, **options: Any) -> None:
        super().__init__(**options)
        rows = season.standings.select_related("player").defer("detail")
        rows = rows.order_by("player__name_key", "player__created_at", "player")
        names = distinct_names(each.player for each in rows)
        choices = [("", gettext("Choose a player"))]
        for row in rows:
            label = ngettext(
                "%(name)s · %(points)s point", "%(name)s · %(points)s points", abs(row.points)
            )
            words = {"name": names[row.player_id], "points": row.points}
            choices.append((str(row.player_id), label % words))
        self.fields["player"] = forms.TypedChoiceField(
            label=_("Player"),
            choices=choices,
            coerce=lambda pk: Player.objects.get(pk=pk),
            widget=LongSelect,
        )
        self.order_fields(["player"])
        self.season = season

    def clean(self) -> None:
        """Give it an id of its own if she went back and used the same form for something else."""
        if not self.errors:
            data = self.cleaned_data
            typed = {name: data[name] for name in ("player", "points", "reason")}
            if self.season.adjustments.filter(pk=data["id"]).exclude(**typed).exists():
                data["id"] = uuid5(
                    data["id"], f"{data['player'].pk} {data['points']} {data['reason']}"
                )


class FinalsForm(forms.Form):
    top = forms.IntegerField(
        label=_("How many to invite"),
        help_text=_("All who tie for the last place are invited."),
        min_value=1,
        max_value=MAX_FINALISTS,
        initial=8,
    )
    night = forms.ChoiceField(label=_("To which night"))
    starts_at = WallTimeField(label=_("When a new night starts"), required=False)

    def __init__(self, *, season: Season, user: User, **options: Any) -> None:
        super().__init__(initial={"night": season.finals_id}, **options)
        self.venues = {str(each.pk): each for each in venues_for_finals(season, user)}
        self.events = {
            str(each.pk): each for each in nights_for_finals(season, user)[:MOST_EVENTS_OFFERED]
        }
        cast(forms.ChoiceField, self.fields["night"]).choices = [
            *(
                (pk, gettext("A new night at %(venue)s") % {"venue": each.name})
                for pk, each in self.venues.items()
            ),
            *((pk, _event_label(each)) for pk, each in self.events.items()),
        ]
        if not self.venues:
            del self.fields["starts_at"]

    def clean(self) -> None:
        venue, wall = (
            self.venues.get(self.cleaned_data.get("night", "")),
            self.cleaned_data.get("starts_at"),
        )
        if venue and "starts_at" not in self.errors and not (wall and wall.date() >= venue.today()):
            self.add_error("starts_at", _("Choose a date and time that are still to come."))

    @property
    def chosen(self) -> Event | NewNight:
        venue = self.venues.get(self.cleaned_data["night"])
        if venue:
            return NewNight(venue, venue.instant(self.cleaned_data["starts_at"]))
        return self.events[self.cleaned_data["night"]]
