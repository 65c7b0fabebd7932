"""Gather what the club's pages show of one night."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from bookings.clubs.hostesses import club_night_of
from bookings.clubs.models import ClubNight, Dish
from bookings.clubs.reply_status import Replies, Reply, replies_to
from bookings.clubs.supplies import Supply, checklist, players_expected
from bookings.events.models import Event


@dataclass(frozen=True, slots=True)
class Overview:
    """An overview holds an event with its club night and its replies."""

    event: Event
    night: ClubNight
    replies: Replies

    @classmethod
    def of(cls, event: Event) -> "Overview":
        return cls(event, club_night_of(event), replies_to(event))

    @property
    def is_open(self) -> bool:
        """Return whether members can still reply."""
        return self.event.is_ahead and not self.event.is_draft

    @property
    def hostess_and_street(self) -> str:
        """Return who is hosting and where, as far as either is known."""
        hostess = self.night.hostess
        hosting = _("%(name)s is hosting") % {"name": hostess.name} if hostess else ""
        return ": ".join(filter(None, [hosting, self.event.street]))

    def dishes(self) -> list[tuple[Dish, bool]]:
        """Return each dish, with whether its bringer has since said that she is not coming."""
        away = {each.member.player_id for each in self.replies.who(Reply.NO)}
        return [
            (each, each.player_id in away) for each in self.event.dishes.select_related("player")
        ]

    def who_brings_what(self) -> list[tuple[str, str]]:
        """Return each dish with the name of whoever brings it, or "" if someone is needed."""
        return [
            (dish.what, dish.player.name if dish.player and not is_away else "")
            for dish, is_away in self.dishes()
        ]

    def box(self) -> list[Supply]:
        """Return the checklist for the club's box."""
        return checklist(self.night)

    def players(self) -> int:
        """Return how many players to pack for."""
        return players_expected(self.night)
