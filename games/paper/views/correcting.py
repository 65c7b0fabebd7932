"""Serves the page that corrects the figures of a night that has only cards."""

from contextlib import nullcontext
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.accounts.models import user_of
from core.ui.confirming import Confirmation
from core.ui.forms import CountField, bind_form, refusals_shown_on
from core.ui.stale_forms import SHOWN, StaleCheckMixin
from games.nights import models
from games.nights.access import night_to_correct
from games.nights.hosting.effects import noting_effects
from games.nights.house import House
from games.nights.models import Night
from games.nights.storage.cards import night_cards
from games.nights.storage.locks import lock_night
from games.nights.views.saying import flash_effects
from games.paper.boxes import BESIDE_A_NAME, Figures, boxes_for
from games.paper.card_entry import correct_cards
from games.paper.questions import card_in_words, unlikely_counts
from games.rules.entries import MAX_COUNT, MAX_SCORE
from games.rules.house import MAX_SETS, MAX_TARGETS

CARDS_NAMED = 5
COLUMNS = {  # Those that every house has here, each with its usual label and its highest value.
    "wins": (gettext_lazy("Wins"), MAX_COUNT),
    "losses": (gettext_lazy("Losses"), MAX_COUNT),
    "buncos": (gettext_lazy("Buncos"), MAX_COUNT),
    "points": (gettext_lazy("Points"), MAX_SCORE),
}


class CorrectionsForm(StaleCheckMixin, forms.Form):
    """Asks for the figures on each card of a night, starting from those stored."""

    def __init__(self, *, night: Night, **options: Any) -> None:
        super().__init__(**options)
        self.cards = list(night_cards(night).order_by("entrant__name"))
        self.house = House.stored(night.rules)
        self.saved = {card.pk: Figures.stored(card) for card in self.cards}
        self.boxes = boxes_for(self.house, self.saved.values(), also=COLUMNS)
        for card in self.cards:
            for box in self.boxes:
                field = CountField(
                    f"{card.entrant.name}: {box.heading}",
                    COLUMNS[box.of][1] if box.of in COLUMNS else box.most,
                    initial=self.saved[card.pk].count(box.of),
                )
                # A page from release 0.1.0 says what it showed in this way instead.
                field.show_hidden_initial = self.is_bound and SHOWN not in self.data
                self.fields[f"{box.name}-{card.pk}"] = field

    def rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Return each player's name with her count fields."""
        return [
            (card.entrant.name, [self[f"{box.name}-{card.pk}"] for box in self.boxes])
            for card in self.cards
        ]

    @property
    def fits_in_rows(self) -> bool:
        return len(self.boxes) <= BESIDE_A_NAME

    @property
    def changes(self) -> dict[int, dict[str, int]]:
        """Return only the figures that were typed over, by entrant's id.

        That way, a page left open undoes nobody else's correction.
        """
        typed = {name for name in self.changed_data if name in self.data}
        return {
            card.pk: {
                box.of: self.cleaned_data[f"{box.name}-{card.pk}"] or 0
                for box in self.boxes
                if f"{box.name}-{card.pk}" in typed
            }
            for card in self.cards
        }

    def corrected(self) -> list[tuple[models.Card, Figures]]:
        """Return each stored card that would change, with its new figures."""
        changes = self.changes
        pairs = ((each, self.saved[each.pk].changed(changes[each.pk])) for each in self.cards)
        return [(stored, new) for stored, new in pairs if new != self.saved[stored.pk]]

    def question(self) -> Confirmation | None:
        """Return what to ask before saving, if any new figure is unlikely."""
        rounds = max((each.wins + each.losses for each in self.cards), default=0)
        doubts = []
        for stored, new in self.corrected():
            typed = (self.cleaned_data[f"{name}-{stored.pk}"] or 0 for name in ("wins", "losses"))
            if sum(typed) > (rounds or MAX_SETS * MAX_TARGETS):
                text = _(
                    "%(name)s’s wins and losses make %(hers)s rounds, but no other card makes "
                    "more than %(most)s."
                )
                hers = new.card.wins + new.card.losses
                doubts.append(text % {"name": stored.entrant.name, "hers": hers, "most": rounds})
            doubts += unlikely_counts(stored.entrant.name, new, self.house.customs)
        if not doubts:
            return None
        return Confirmation(_("Are these figures right?"), doubts, _("Save them as they are"))


@login_required
def correct(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show a keyed-in night's cards, and save the figures that were changed."""
    night = night_to_correct(request, event_id)
    if not night.is_from_cards:
        return redirect("night_record", event_id)
    with transaction.atomic() if request.method == "POST" else nullcontext():
        if request.method == "POST":
            lock_night(night.pk)
        form = bind_form(CorrectionsForm, request, night=night)
        question = form.question() if form.is_valid() else None
        if form.is_valid() and (not question or question.is_given(request)):
            with refusals_shown_on(form):
                _save(request, night, form)
                return redirect("night_record", event_id)
    context = {"form": form, "confirmation": question}
    return render(
        request, "paper/correct.html", context | {"event": night.event, "venue": night.venue}
    )


def _save(request: HttpRequest, night: Night, form: CorrectionsForm) -> None:
    """Save the figures that were changed, and say what that did."""
    with noting_effects(night.pk) as effects:
        correct_cards(night, form.changes, by=user_of(request))
    corrected, text = form.corrected(), _("%(name)s’s card is now “%(figures)s”.")
    said = [
        text % {"name": old.entrant.name, "figures": card_in_words(new, form.house.customs)}
        for old, new in corrected
    ]
    if len(said) > CARDS_NAMED:
        said = [_("%(count)s cards have changed.") % {"count": len(said)}]
    messages.success(request, " ".join([_("Saved."), *(said or [_("No card has changed.")])]))
    flash_effects(request, effects)
