"""Binds the rules editor's forms, and keeps a page that went stale from undoing anyone's change."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.ui.forms import LineField, refusals_shown_on
from core.ui.stale_forms import SHOWN
from core.ui.text import one_line
from core.venues.models import Venue
from games.houses.forms import RulesForm
from games.houses.limits import MAX_PRIZES
from games.houses.prize_choices import PrizeChoices, spelled_out
from games.houses.prize_form import PrizeForm, PrizeForms
from games.houses.roll_forms import PLACES, RollForms
from games.houses.steps import take_step
from games.houses.worth import UNKNOWN, Worth, joined, write_worth
from games.nights.hosting.rule_changes import check_prizes
from games.nights.house import House
from games.nights.models import HOUSE_NAME_LENGTH
from games.nights.views.seen import mark_of
from games.rules.movement.roster import MIN_PLAYERS
from games.rules.named_rolls import NamedRoll
from games.rules.odds.forecast import MAX_PLAYERS
from games.rules.prizes import Prize


def asks_to_save(request: HttpRequest) -> bool:
    """Return whether this is a save, and not a preview or a step such as adding a prize."""
    return request.method == "POST" and not request.POST.keys() & {"preview", "step"}


class Editor:
    """Holds the editor's forms for one request.

    They start from `start` as it is stored now, and ask for amounts in `currency`. With a `name`,
    even an empty one, the rules must be saved under a name. `replacing` is the house that saving
    replaces, if that is not `start`.
    """

    def __init__(
        self,
        request: HttpRequest,
        venue: Venue,
        start: House,
        currency: str,
        players: int,
        *,
        frozen: bool = False,
        name: str | None = None,
        replacing: House | None = None,
    ) -> None:
        self.request, self.venue, self.start, self.currency = request, venue, start, currency
        self.frozen, self.is_saving = frozen, asks_to_save(request)
        self.is_live = "HX-Request" in request.headers
        self.posted = request.POST.copy() if request.method == "POST" else None
        step = "" if self.is_live else request.POST.get("step", "")
        if self.posted is not None:
            take_step(self.posted, step)
            if self.is_live:
                self.posted.pop(SHOWN, None)  # A preview is of what she sees.
        self.form = RulesForm(house=start, currency=currency, frozen=frozen, data=self.posted)
        self.marks = {
            "prizes_shown": _prizes_mark(start.prizes.prizes, start.rules.named_rolls),
            "currency_shown": currency,
            "replacing": mark_of(replacing),
        }
        self.usual_players = min(max(players, MIN_PLAYERS), MAX_PLAYERS)
        self._add_fields(name)
        self.roll_forms = RollForms(start.rules.named_rolls, self.posted, frozen)
        if step == "add_roll":
            self.roll_forms.show_another()
        self.choices = self._prize_choices()
        self.prize_forms = PrizeForms(
            self.posted,
            prefix="prize",
            # A posted row is read whole, since the stored prizes may not be those that it showed.
            initial=self._prize_rows() if self.posted is None else None,
            form_kwargs={"currency": currency, "locale": venue.locale, "choices": self.choices},
        )

    def _add_fields(self, name: str | None) -> None:
        fields = self.form.fields
        fields["name"] = LineField(
            label=_("Also save them for the venue as") if name is None else _("Name these rules"),
            max_length=HOUSE_NAME_LENGTH,
            initial=name,
            required=name is not None and (self.is_saving or self.posted is None),
        )
        fields["players"] = forms.IntegerField(
            label=_("Players"),
            min_value=MIN_PLAYERS,
            max_value=MAX_PLAYERS,
            # It is not stored, so a booking that comes in meanwhile is no clash.
            initial=self.request.POST.get("players", self.usual_players),
        )
        for field, mark in self.marks.items():
            fields[field] = forms.CharField(widget=forms.HiddenInput, required=False, initial=mark)

    def _prize_choices(self) -> PrizeChoices:
        """Return the choices in the words that she has typed, with any roll that a prize lost."""
        words = {
            name: word
            for name in ("bunco_word", "mini_word")
            if (word := one_line(self.request.POST.get(name, "")))
        }
        chosen = {
            str(value).partition(":")[2]
            for name, value in (self.posted or {}).items()
            if name.endswith("-category")
        }
        names = self.roll_forms.names
        rolls = {at: names.get(at, "") for at in PLACES if at in names or at in chosen}
        return PrizeChoices(replace(self.start.customs, **words), rolls)  # type: ignore[arg-type]

    def _prize_rows(self) -> list[dict[str, Any]]:
        rows = []
        for prize in self.start.prizes.prizes:
            row = PrizeForm.initial_for(prize, self.currency, self.venue.locale, self.choices)
            if prize.amount and not self.start.fits(self.currency):
                row["worth"] = joined(UNKNOWN, write_worth(Worth(gift=prize.gift), self.venue))
            rows.append(row)
        return rows

    def house_to_save(self) -> House | None:
        """Return the house that was posted, under the name that was typed.

        Return None if there is nothing to save: the page is only shown or previewed, or is refused.
        """
        if not self.is_saving:
            return None
        self.form.full_clean()
        if self._has_changed("currency_shown"):
            reason = _(
                "Nothing was saved, because amounts here are now in %(currency)s. "
                "Check the stake and the prizes, and save again."
            )
            self._refuse("currency_shown", reason % {"currency": self.currency})
        if self._has_changed("replacing"):
            reason = _(
                "Nothing was saved, because someone changed this night’s rules while this page "
                "was open. Save again to replace theirs with yours."
            )
            self._refuse("replacing", reason)
        if not (self.prize_forms.is_valid() and self.roll_forms.is_valid()):
            return None
        prizes, rolls = self._merged_prizes_and_rolls()
        if len(prizes) > MAX_PRIZES:
            reason = _("A house can have up to %(most)s prizes.")
            self.form.add_error(None, reason % {"most": MAX_PRIZES})
        if not self.form.errors:
            with refusals_shown_on(self.form):
                house = self.form.house(prizes, rolls)
                check_prizes(house)
                return replace(house, name=self.form.cleaned_data["name"])
        return None

    def ignores_scoring_changes(self) -> bool:
        """Return whether she changed a setting on a page that opened before it was fixed."""
        return self.form.ignores_scoring_changes() or self.roll_forms.ignores_changes

    def _typed_prizes(self) -> tuple[Prize, ...]:
        """Return the prizes that were typed. One that is unchanged is written as it was stored."""
        stored = {spelled_out(each): each for each in self.start.prizes.prizes}
        typed = (each.prize for each in self.prize_forms if each.prize)
        return tuple(stored.get(spelled_out(each), each) for each in typed)

    def _merged_prizes_and_rolls(self) -> tuple[tuple[Prize, ...], tuple[NamedRoll, ...]]:
        """Return what to save. Order, shares and rolls hang together, so they merge whole."""
        typed = self._typed_prizes(), self.roll_forms.rolls
        stored = self.start.prizes.prizes, self.start.rules.named_rolls
        if not self._has_changed("prizes_shown") or typed == stored:
            return typed
        left_alone = _prizes_mark(*typed) == self.form.cleaned_data["prizes_shown"]
        if left_alone and self.start.fits(self.currency):
            return stored
        reason = _(
            "Nothing was saved, because someone changed the prizes or the named rolls while this "
            "page was open. Save again to replace theirs with yours."
        )
        self._refuse("prizes_shown", reason)
        return typed

    def _has_changed(self, mark: str) -> bool:
        return self.form.cleaned_data.get(mark, "") not in ("", self.marks[mark])

    def _refuse(self, mark: str, reason: str) -> None:
        """Refuse the form once. The page that says so has the new mark."""
        self.form.data[mark] = self.marks[mark]  # type: ignore[index]
        self.form.add_error(None, forms.ValidationError(reason, code="stale"))


def _prizes_mark(prizes: Sequence[Prize], rolls: Sequence[NamedRoll]) -> str:
    return mark_of(*map(spelled_out, prizes), *rolls)
