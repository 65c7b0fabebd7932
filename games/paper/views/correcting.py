"""Serves the page that corrects the figures of a night that has only cards."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from core.accounts.models import user_of
from core.ui.forms import CountField, bind_form, refusals_shown_on
from games.nights.access import night_to_correct
from games.nights.models import Night
from games.nights.storage.cards import night_cards
from games.paper.card_entry import correct_cards
from games.rules.entries import MAX_COUNT, MAX_SCORE

COLUMNS = {
    "wins": (_("Wins"), MAX_COUNT),
    "losses": (_("Losses"), MAX_COUNT),
    "buncos": (_("Buncos"), MAX_COUNT),
    "points": (_("Points"), MAX_SCORE),
}


class CorrectionsForm(forms.Form):
    """Asks for the figures on each card of a night, starting from those stored."""

    def __init__(self, *, night: Night, **options: Any) -> None:
        super().__init__(**options)
        self.cards = list(night_cards(night).order_by("entrant__name"))
        for card in self.cards:
            for name, (label, most) in COLUMNS.items():
                field = CountField(
                    f"{card.entrant.name}: {label}", most, initial=getattr(card, name)
                )
                field.show_hidden_initial = True
                self.fields[f"{name}-{card.pk}"] = field

    def rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Return each player's name with her count fields."""
        return [
            (card.entrant.name, [self[f"{name}-{card.pk}"] for name in COLUMNS])
            for card in self.cards
        ]

    @property
    def changes(self) -> dict[int, dict[str, int]]:
        """Return only the figures that were typed over, by entrant's id.

        That way, a page left open undoes nobody else's correction.
        """
        typed = set(self.changed_data)
        return {
            card.pk: {
                name: self.cleaned_data[f"{name}-{card.pk}"] or 0
                for name in COLUMNS
                if f"{name}-{card.pk}" in typed
            }
            for card in self.cards
        }


@login_required
def correct(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show a keyed-in night's cards, and save the figures that were changed."""
    night = night_to_correct(request, event_id)
    if not night.is_from_cards:
        return redirect("night_record", event_id)
    form = bind_form(CorrectionsForm, request, night=night)
    if form.is_valid():
        with refusals_shown_on(form):
            correct_cards(night, form.changes, by=user_of(request))
            messages.success(request, _("Saved. Prizes and standings will follow in a moment."))
            return redirect("night_record", event_id)
    context = {"form": form, "columns": COLUMNS, "event": night.event, "venue": night.venue}
    return render(request, "paper/correct.html", context)
