"""Binds the rules editor's forms, and keeps a page that went stale from undoing anyone's change."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from core.ui.forms import LineField, refusals_shown_on
from core.ui.money import format_money
from core.ui.stale_forms import SHOWN
from core.venues.models import Venue
from games.houses.forms import PrizeForm, PrizeForms, RulesForm
from games.houses.preview import preview_house, priced_in
from games.nights.house import House
from games.nights.models import HOUSE_NAME_LENGTH
from games.nights.views.seen import mark_of
from games.rules.movement.roster import MIN_PLAYERS
from games.rules.odds.forecast import MAX_PLAYERS
from games.rules.prizes import Prize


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
        self.frozen, self.previewing = frozen, "preview" in request.POST
        self.posted = request.POST.copy() if request.method == "POST" else None
        if self.posted is not None and "HX-Request" in request.headers:
            self.posted.pop(SHOWN, None)  # A preview is of what she sees.
        self.form = RulesForm(house=start, currency=currency, frozen=frozen, data=self.posted)
        self.marks = {
            "prizes_shown": _prizes_mark(start.prizes.prizes),
            "currency_shown": currency,
            "replacing": mark_of(replacing),
        }
        self._add_fields(name, players)
        self.prize_forms = PrizeForms(
            self.posted,
            prefix="prize",
            # A posted row is read whole, since the stored prizes may not be those that it showed.
            initial=self._prize_rows() if self.posted is None else None,
            form_kwargs={"currency": currency},
        )

    def _add_fields(self, name: str | None, players: int) -> None:
        fields = self.form.fields
        fields["name"] = LineField(
            label=_("Also save them for the venue as") if name is None else _("Name these rules"),
            max_length=HOUSE_NAME_LENGTH,
            initial=name,
            required=name is not None and not self.previewing,
        )
        fields["players"] = forms.IntegerField(
            label=_("Forecast for this many players"),
            min_value=MIN_PLAYERS,
            max_value=MAX_PLAYERS,
            initial=min(max(players, MIN_PLAYERS), MAX_PLAYERS),
        )
        for field, mark in self.marks.items():
            fields[field] = forms.CharField(widget=forms.HiddenInput, required=False, initial=mark)

    def _prize_rows(self) -> list[dict[str, Any]]:
        fits = self.start.fits(self.currency)
        return [
            PrizeForm.initial_for(each, self.currency)
            | ({"worth": ""} if each.amount and not fits else {})
            for each in self.start.prizes.prizes
        ]

    def house_to_save(self) -> House | None:
        """Return the house that was posted, under the name that was typed.

        Return None if there is nothing to save: the page is only shown or previewed, or is refused.
        """
        if self.previewing or not self.form.is_bound:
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
        if not self.prize_forms.is_valid():
            return None
        prizes = self._merged_prizes()
        if not self.form.errors:
            with refusals_shown_on(self.form):
                return replace(self.form.house(prizes), name=self.form.cleaned_data["name"])
        return None

    def _typed_prizes(self) -> tuple[Prize, ...]:
        return tuple(each.prize for each in self.prize_forms if each.prize)

    def _merged_prizes(self) -> tuple[Prize, ...]:
        """Return the prizes to save. Their order and shares hang together, so they merge whole."""
        typed, stored = self._typed_prizes(), self.start.prizes.prizes
        if not self._has_changed("prizes_shown") or typed == stored:
            return typed
        left_alone = _prizes_mark(typed) == self.form.cleaned_data["prizes_shown"]
        if left_alone and self.start.fits(self.currency):
            return stored
        reason = _(
            "Nothing was saved, because someone changed the prizes while this page was open. "
            "Save again to replace theirs with yours."
        )
        self._refuse("prizes_shown", reason)
        return typed

    def _has_changed(self, mark: str) -> bool:
        return self.form.cleaned_data.get(mark, "") not in ("", self.marks[mark])

    def _refuse(self, mark: str, reason: str) -> None:
        """Refuse the form once. The page that says so has the new mark."""
        self.form.data[mark] = self.marks[mark]  # type: ignore[index]
        self.form.add_error(None, forms.ValidationError(reason, code="stale"))

    def page(self, **context: object) -> HttpResponse:
        """Return the editor, or only its preview if htmx asked."""
        page = {
            "form": self.form,
            "prize_forms": self.prize_forms,
            "venue": self.venue,
            "frozen": self.frozen,
            "preview": self._preview(),
            "currency": self.currency,
            "old_amounts": self._old_amounts(),
        }
        is_htmx = "HX-Request" in self.request.headers
        template = "houses/preview.html" if is_htmx else "houses/editor.html"
        return render(self.request, template, page | context)

    def _preview(self) -> dict[str, object] | None:
        if self.previewing and self.form.is_valid() and self.prize_forms.is_valid():
            with refusals_shown_on(self.form):
                house = self.form.house(self._typed_prizes())
                return preview_house(house, self.venue, self.form.cleaned_data["players"])
        return None

    def _old_amounts(self) -> list[str]:
        """Return the amounts that were left out because they are in another currency."""
        if self.start.fits(self.currency):
            return []
        prizes, priced = self.start.prizes, priced_in(self.start.currency, self.venue)
        amounts = [prizes.stake, *(each.amount for each in prizes.prizes)]
        return [format_money(each, priced) for each in amounts if each]


def _prizes_mark(prizes: Sequence[Prize]) -> str:
    return mark_of(*prizes)
