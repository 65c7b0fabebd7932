"""Define how a season gives points and breaks ties, and put that in words."""

from dataclasses import asdict, dataclass
from typing import Any

from django.db import models
from django.utils.text import get_text_list
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from core.refusal import Invalid

MAX_POINTS = 1000
MAX_PLACES = 50
MAX_NIGHTS = 1000


class TieBreak(models.TextChoices):
    WINS = "most_wins", _("most wins")
    BUNCOS = "most_buncos", _("most buncos")
    NIGHTS = "most_nights", _("most nights")
    LOSSES = "fewest_losses", _("fewest losses")
    BEST_NIGHT = "best_night", _("the best single night")


@dataclass(frozen=True, slots=True)
class Scheme:
    per_win: int = 1
    per_bunco: int = 0
    per_night: int = 0
    per_card_point: int = 0  # For a club whose spreadsheet has only its own points.
    placing: tuple[int, ...] = ()  # For the night's first, second and so on.
    best: int | None = None  # Only this many of her nights count.
    minimum: int = 0  # The nights that it takes to be ranked.
    tie_breaks: tuple[str, ...] = ()

    def check(self) -> None:
        parts = (self.per_win, self.per_bunco, self.per_night, self.per_card_point, *self.placing)
        if not any(parts):
            raise Invalid("per_win", gettext("Give points for at least one thing."))

    @classmethod
    def stored(cls, values: dict[str, Any]) -> "Scheme":
        """Build a scheme from the JSON that a season stores."""
        placing, tie_breaks = values.get("placing", ()), dict.fromkeys(values.get("tie_breaks", ()))
        return cls(**{**values, "placing": tuple(placing), "tie_breaks": tuple(tie_breaks)})

    def as_json(self) -> dict[str, Any]:
        return {**asdict(self), "placing": list(self.placing), "tie_breaks": list(self.tie_breaks)}

    @property
    def rewards_length(self) -> bool:
        """Return whether a longer night gives more points."""
        return bool(self.per_win or self.per_bunco or self.per_card_point)

    def in_words(self) -> str:
        parts = [
            (self.per_win, gettext("%(points)s for each round won")),
            (self.per_bunco, gettext("%(points)s for each bunco")),
            (self.per_night, gettext("%(points)s for turning up")),
            (self.per_card_point, gettext("%(points)s for each point on her card")),
            (", ".join(map(str, self.placing)), gettext("%(points)s for the night’s top places")),
        ]
        given = "; ".join(text % {"points": points} for points, text in parts if points)
        sentences = [gettext("Points: %(parts)s.") % {"parts": given}]
        if self.best:
            best = ngettext(
                "The best %(count)s night counts.", "The best %(count)s nights count.", self.best
            )
            sentences.append(best % {"count": self.best})
        if self.minimum > 1:
            sentences.append(
                gettext("It takes %(count)s nights to be ranked.") % {"count": self.minimum}
            )
        if self.tie_breaks:
            order = get_text_list(
                [str(TieBreak(each).label) for each in self.tie_breaks], gettext("and then")
            )
            sentences.append(gettext("Ties go to %(order)s.") % {"order": order})
        return " ".join(sentences)
