"""These models store summaries of nights, which recaps were sent, and shared profiles."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.accounts.models import User
from core.players.models import NAME_LENGTH, Player
from core.ui.links import KEY_LENGTH, new_key
from games.nights.house import House
from games.nights.models import Counts, Entrant, Night
from league.history.wording import count_in_words, named_rolls_in


class Summary(Counts):
    """A summary caches one player's night for her history.

    A night's summaries are always replaced together.
    """

    entrant = models.OneToOneField(
        Entrant, models.CASCADE, primary_key=True, related_name="summary"
    )
    night = models.ForeignKey(Night, models.CASCADE, related_name="summaries")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    day = models.DateField()
    starts_at = models.DateTimeField()
    place = models.PositiveIntegerField()
    out_of = models.PositiveIntegerField()
    has_record = models.BooleanField()  # Both wins and losses were recorded that night.
    results = models.TextField(blank=True)  # W or L for each round that she played.
    partners = models.JSONField()  # By player's id: the rounds with her, and those won.
    # For the rounds that recorded enough: her buncos, and what the dice give on average.
    rated_buncos = models.PositiveIntegerField()
    expected_buncos = models.FloatField()

    @property
    def named(self) -> dict[str, int]:
        """Return the count of each named roll that she got."""
        # Her card can be gone a moment before her summary is.
        card = getattr(self.entrant, "card", None)
        return named_rolls_in(card.extras) if card else {}

    @property
    def in_words(self) -> str:
        """Describe the night, as in: Won 7, lost 5, 2 buncos. Place 3 of 12."""
        customs, counts = (
            House.stored(self.night.rules).customs,
            {"buncos": self.buncos, **self.named},
        )
        rolls = (count_in_words(count, of, customs) for of, count in counts.items() if count)
        result = ", ".join([self._main_figure_in_words(), *rolls])
        place = _("Place %(place)s of %(all)s.") % {"place": self.place, "all": self.out_of}
        return f"{result}. {place}"

    def _main_figure_in_words(self) -> str:
        """Give her wins and losses, or else whichever of wins and points was recorded."""
        if self.has_record:
            return _("Won %(wins)s, lost %(losses)s") % {"wins": self.wins, "losses": self.losses}
        if self.wins or not self.points:
            return _("Won %(wins)s") % {"wins": self.wins}
        points = ngettext("%(points)s point", "%(points)s points", self.points)
        return points % {"points": self.points}


class Recap(models.Model):
    """This row says that a night's recaps have been queued, so a correction sends no more."""

    night = models.OneToOneField(Night, models.CASCADE, primary_key=True, related_name="+")
    results = models.CharField(max_length=64, blank=True)  # A hash of the cards that they gave.
    # The night's end has been undone since. If it then ends differently, new recaps are sent.
    is_withdrawn = models.BooleanField(default=False)


class Profile(models.Model):
    """A profile is a player's shared page. It exists only while she shares her history."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="profile")
    name = models.CharField(max_length=NAME_LENGTH)
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.key])
