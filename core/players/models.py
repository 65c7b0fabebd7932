"""This model stores a venue's players."""

from uuid import uuid4

from django.db import models
from django.utils import timezone

from core.players.names import short_name
from core.venues.models import Venue

NAME_LENGTH = 80


class Player(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="players")
    name = models.CharField(max_length=NAME_LENGTH)
    name_key = models.TextField()  # The name as it is compared: see `names.name_key`.
    email = models.EmailField(blank=True, db_index=True)  # In lower case.
    is_duplicate = models.BooleanField(default=False)  # Staff merged her into another player.
    is_erased = models.BooleanField(default=False)  # Only her results are left.
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["venue", "email", "name_key"],
                condition=~models.Q(email=""),
                name="one_player_per_name_and_address",
            )
        ]

    @property
    def public_name(self) -> str:
        return self.name if self.is_erased else short_name(self.name)
