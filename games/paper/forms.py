"""Defines the form in which a night's scorecards are keyed in."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations.checkin import guest_list
from core.players.matching import player_for, regulars_by_name
from core.players.models import NAME_LENGTH, Player
from core.players.names import name_key
from core.refusal import Refused
from core.ui.forms import CountField, LineField
from core.ui.stale_forms import SHOWN, StaleCheckMixin
from core.ui.text import one_line
from games.nights import models
from games.nights.house import House
from games.rules.cards import Card
from games.rules.entries import MAX_COUNT, MAX_SCORE
from games.rules.house import MAX_SETS, MAX_TARGETS
from games.rules.prizes import Category, TieBreak

MORE_ROWS = 4


class CardsForm(StaleCheckMixin, forms.Form):
    """Asks for the card of everyone on the guest list, with blank rows for other players."""

    def __init__(self, *, event: Event, blank_rows: int, **options: Any) -> None:
        super().__init__(**options)
        self.event, house = event, House.of(event)
        saved = {
            each.entrant.player: each.card
            for each in models.Card.objects.filter(entrant__night=event.pk).select_related(
                "entrant__player"
            )
        }
        self.saved = {str(player.pk): card for player, card in saved.items()}
        players = {ticket.player for ticket in guest_list(event)} | set(saved)
        self.players: dict[str, Player | None] = {
            str(each.pk): each for each in sorted(players, key=lambda each: each.name_key)
        }
        self.players |= {f"new{number}": None for number in range(blank_rows)}
        self.columns = self._columns(house, saved.values())
        self.regulars = regulars_by_name(event.venue)
        for key, player in self.players.items():
            if player is None:
                widget = forms.TextInput(
                    {
                        "aria-label": _("Another player’s name"),
                        "placeholder": _("Name"),
                        "list": "regulars",
                    }
                )
                self.fields[f"name-{key}"] = LineField(
                    max_length=NAME_LENGTH, required=False, widget=widget
                )
            for name, (label, most) in self.columns.items():
                count = getattr(saved[player], name) if player in saved else None
                whose = player.name if player else _("Another player")
                self.fields[f"{name}-{key}"] = CountField(
                    f"{whose}: {label}",
                    most,
                    initial=count,
                )
        night = models.Night.objects.filter(event=event).select_related("prop_holder").first()
        prop = house.customs.prop.lower()
        self.fields["holder"] = forms.ChoiceField(
            label=_("Who held the %(prop)s at the end?") % {"prop": prop}
            if prop
            else _("Who had the last bunco?"),
            choices=[("", _("Nobody")), *((key, self._label(key)) for key in self.players)],
            initial=night and night.prop_holder and str(night.prop_holder.player_id),
            required=False,
        )

    @staticmethod
    def _columns(house: House, saved: Collection[Card]) -> dict[str, tuple[str, int]]:
        """Return each column's label and highest value, by the figure's name.

        Minis and points take time to copy, so they are asked for only if they decide a prize or
        are on a card already.
        """
        rounds, prizes = MAX_SETS * MAX_TARGETS, house.prizes.prizes
        columns = {
            "wins": (_("Wins"), rounds),
            "losses": (_("Losses"), rounds),
            "buncos": (_("Buncos"), MAX_COUNT),
        }
        total = sum(saved, Card())
        if total.minis or any(prize.category is Category.MOST_MINIS for prize in prizes):
            columns["minis"] = (_("Minis"), MAX_COUNT)
        if total.points or any(
            prize.category is Category.MOST_POINTS or prize.tie is TieBreak.COUNT_BACK
            for prize in prizes
        ):
            columns["points"] = (_("Points"), MAX_SCORE)
        return columns

    def _name(self, key: str) -> str:
        player = self.players[key]
        return player.name if player else one_line(self.data.get(f"name-{key}", ""))[:NAME_LENGTH]

    def _label(self, key: str) -> str:
        """Return a row's name. A row that has none yet goes by its number among the blank ones."""
        return self._name(key) or _("The player in blank row %(number)s") % {
            "number": int(key.removeprefix("new")) + 1
        }

    @property
    def knows_what_was_shown(self) -> bool:
        """Return whether it was posted from its page, and not by a script that skips questions."""
        return SHOWN in self.data

    def rows(self) -> list[tuple[object, list[forms.BoundField]]]:
        """Return each player's name, or a field for it, with her count fields."""
        return [
            (
                player.name if player else self[f"name-{key}"],
                [self[f"{name}-{key}"] for name in self.columns],
            )
            for key, player in self.players.items()
        ]

    def clean(self) -> None:
        self.cards: dict[str, Card] = {}
        names = {player.name_key for player in self.players.values() if player}
        for key, player in self.players.items():
            name, first = self._name(key), f"wins-{key}"
            card = self._card(key) or (Card() if name and not player else None)
            if card is None or any(f"{each}-{key}" in self.errors for each in self.columns):
                continue
            if f"name-{key}" in self.errors:
                self.add_error(first, " ".join(map(str, self.errors[f"name-{key}"])))
            elif not name:
                self.add_error(first, _("Whose card is this? Enter her name."))
            elif not player and name_key(name) in names:
                self.add_error(
                    first, _("That name is already on the list. For someone else, add an initial.")
                )
            elif self._lacks_rounds(key, card):
                self.add_error(first, _("Enter her wins and losses."))
            else:
                self.cards[key] = card
                names.add(name_key(name))

    def _card(self, key: str) -> Card | None:
        """Return a row's card, or None if the row is empty. A figure that was not posted stays."""
        posted = {
            name: self.cleaned_data.get(f"{name}-{key}")
            for name in self.columns
            if f"{name}-{key}" in self.data
        }
        saved = self.saved.get(key)
        card = replace(saved or Card(), **{name: count or 0 for name, count in posted.items()})
        if any(posted.values()):
            return card
        is_blank = all(count is None for count in posted.values())
        return card if card == saved and not is_blank else None

    def _lacks_rounds(self, key: str, card: Card) -> bool:
        """Return whether a card needs wins and losses. An imported night may have only points."""
        if card.wins + card.losses or card == self.saved.get(key):
            return False
        has_rounds = (each.wins + each.losses for each in self.saved.values())
        return card == Card() or all(has_rounds)

    def changed_cards(self) -> list[tuple[str, Card]]:
        """Return each card that is new or different, with its player's name."""
        changed = (key for key, card in self.cards.items() if card != self.saved.get(key))
        return [(self._name(key), self.cards[key]) for key in changed]

    def removed_cards(self) -> list[tuple[str, Card]]:
        """Return each stored card whose row was emptied, with its player's name."""
        return [
            (self._name(key), card) for key, card in self.saved.items() if key not in self.cards
        ]

    def named_cards(self) -> list[tuple[str, Card]]:
        """Return each card that was filled in, with its player's name."""
        return [(self._name(key), card) for key, card in self.cards.items()]

    def players_cards(self) -> tuple[dict[Player, Card], Player | None]:
        """Return each player's card, and who held the prop.

        It creates a player for each new name, so call it in the transaction that saves the cards.
        """
        holder = self.cleaned_data["holder"]
        if holder and holder not in self.cards:
            raise Refused("no_card", _("She has no card."), field="holder")
        players = {
            key: self.players[key]
            or self.regulars.get(name_key(self._name(key)))
            or player_for(self.event.venue, self._name(key))
            for key in self.cards
        }
        return {players[key]: card for key, card in self.cards.items()}, players.get(holder)
