"""Defines the form in which a night's scorecards are keyed in."""

from collections.abc import Iterator
from functools import cached_property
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
from games.nights.house.words import count_word
from games.paper.boxes import BESIDE_A_NAME, Figures, boxes_for
from games.paper.holders import LAST_BUNCO, Feat, feats_of, named_holders
from games.rules.cards import Card, Extras

MORE_ROWS = 4


class CardsForm(StaleCheckMixin, forms.Form):
    """Asks for the card of everyone on the guest list, with blank rows for other players."""

    def __init__(self, *, event: Event, blank_rows: int, **options: Any) -> None:
        super().__init__(**options)
        self.event, self.house = event, House.of(event)
        saved = {
            each.entrant.player: Figures.stored(each)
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
        self.boxes = boxes_for(self.house, saved.values())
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
            for box in self.boxes:
                count = saved[player].count(box.of) if player in saved else None
                whose = player.name if player else _("Another player")
                self.fields[f"{box.name}-{key}"] = CountField(
                    f"{whose}: {box.heading}", box.most, initial=count
                )
        self.feats = feats_of(self.house)
        self._add_holder_fields()

    def _add_holder_fields(self) -> None:
        night = models.Night.objects.filter(event=self.event).select_related("prop_holder").first()
        named = named_holders(night) if night else {}
        choices = [("", _("Nobody")), *((key, self._label(key)) for key in self.players)]
        for feat, question in self.feats.items():
            self.fields[feat.field] = forms.ChoiceField(
                label=question,
                choices=choices,
                initial=str(named[feat].player_id) if feat in named else None,
                required=False,
            )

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
                [self[f"{box.name}-{key}"] for box in self.boxes],
            )
            for key, player in self.players.items()
        ]

    @property
    def fits_in_rows(self) -> bool:
        return len(self.boxes) <= BESIDE_A_NAME

    def holder_fields(self) -> list[forms.BoundField]:
        return [self[feat.field] for feat in self.feats]

    def clean(self) -> None:
        self.cards: dict[str, Figures] = {}
        names = {player.name_key for player in self.players.values() if player}
        for key, player in self.players.items():
            name, first = self._name(key), f"wins-{key}"
            card = self._card(key) or (Figures() if name and not player else None)
            if card is None or any(f"{box.name}-{key}" in self.errors for box in self.boxes):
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

    def _card(self, key: str) -> Figures | None:
        """Return a row's card, or None if the row is empty. A figure that was not posted stays."""
        posted = {
            box.of: self.cleaned_data.get(f"{box.name}-{key}")
            for box in self.boxes
            if f"{box.name}-{key}" in self.data
        }
        saved = self.saved.get(key)
        card = (saved or Figures()).changed({of: count or 0 for of, count in posted.items()})
        if any(posted.values()):
            return card
        is_blank = all(count is None for count in posted.values())
        return card if card == saved and not is_blank else None

    def _lacks_rounds(self, key: str, figures: Figures) -> bool:
        """Return whether a card needs wins and losses. An imported night may have only points."""
        if figures.card.wins + figures.card.losses or figures == self.saved.get(key):
            return False
        has_rounds = (each.card.wins + each.card.losses for each in self.saved.values())
        return figures == Figures() or all(has_rounds)

    def changed_cards(self) -> list[tuple[str, Figures]]:
        """Return each card that is new or different, with its player's name."""
        changed = (key for key, card in self.cards.items() if card != self.saved.get(key))
        return [(self._name(key), self.cards[key]) for key in changed]

    def removed_cards(self) -> list[tuple[str, Figures]]:
        """Return each stored card whose row was emptied, with its player's name."""
        return [
            (self._name(key), card) for key, card in self.saved.items() if key not in self.cards
        ]

    def named_cards(self) -> list[tuple[str, Card]]:
        """Return each card that was filled in, with its player's name."""
        return [(self._name(key), each.card) for key, each in self.cards.items()]

    def doubts_about_holders(self) -> Iterator[str]:
        """Yield a sentence for each newly named holder whose card lacks a roll that others have."""
        for feat, question in self.feats.items():
            key = self.cleaned_data[feat.field]
            if feat.field not in self.changed_data or key not in self.cards:
                continue
            having = [each for each, card in self.cards.items() if card.count(feat.of)]
            if having and key not in having and any(box.of == feat.of for box in self.boxes):
                text = _("%(question)s You chose %(name)s, but her card has no %(rolls)s.")
                rolls = count_word(feat.of, self.house.customs)
                yield text % {"question": question, "name": self._name(key), "rolls": rolls}

    def players_cards(self) -> tuple[dict[Player, Card], Player | None]:
        """Return each player's card, and who had the last bunco.

        It creates a player for each new name, so call it in the transaction that saves the cards.
        """
        for feat in self.feats:
            if (holder := self.cleaned_data[feat.field]) and holder not in self.cards:
                raise Refused("no_card", _("She has no card."), field=feat.field)
        cards = {self._owners[key]: each.card for key, each in self.cards.items()}
        return cards, self._owners.get(self.cleaned_data[LAST_BUNCO.field])

    def players_extras(self) -> dict[Player, Extras]:
        """Return each player's extras, with a zero for any that she no longer has."""
        return {
            self._owners[key]: {
                **dict.fromkeys(self.saved.get(key, Figures()).extras, 0),
                **each.extras,
            }
            for key, each in self.cards.items()
        }

    def holders(self) -> dict[Feat, Player | None]:
        """Return who got each first and last that was posted."""
        posted = (feat for feat in self.feats if feat.field in self.data)
        return {feat: self._owners.get(self.cleaned_data[feat.field]) for feat in posted}

    @cached_property
    def _owners(self) -> dict[str, Player]:
        return {
            key: self.players[key]
            or self.regulars.get(name_key(self._name(key)))
            or player_for(self.event.venue, self._name(key))
            for key in self.cards
        }
