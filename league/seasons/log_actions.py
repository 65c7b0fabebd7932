"""Declare what a league's record says about its seasons."""

import json

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from core.audit.actions import Action
from league.seasons.honors import Honor
from league.seasons.scheme import Scheme

DATES = Action("season.dates", _("%(first)s – %(last)s"))
CHOSEN_NIGHTS = Action(
    "season.chosen_nights",
    ngettext_lazy("%(count)s chosen night", "%(count)s chosen nights", "count"),
)
SCHEME = Action("season.scheme", lambda said: Scheme.stored(json.loads(said["json"])).in_words())
PRIZE = Action("season.prize", lambda said: f"{Honor(said['honor']).label}: {said['reward']}")

STARTED = Action("season.started", _("Started the season “%(name)s”: %(covers)s. %(scheme)s"))
CHANGED = Action("season.changed", _("Changed the season “%(name)s” to: %(covers)s. %(scheme)s"))
PRIZES_SET = Action("season.prizes_set", _("Set the prizes of “%(name)s”. %(prizes)s."))
PRIZES_REMOVED = Action("season.prizes_removed", _("Removed the prizes of “%(name)s”."))
DELETED = Action("season.deleted", _("Deleted the season “%(name)s”."))
ADJUSTED = Action("season.adjusted", _("Gave %(name)s %(points)s in “%(season)s”: %(reason)s"))
ADJUSTMENT_REMOVED = Action(
    "season.adjustment_removed", _("Took back %(name)s’s %(points)s in “%(season)s”.")
)
CLOSED = Action("season.closed", _("Closed “%(season)s”. Champion: %(names)s."))
REOPENED = Action("season.reopened", _("Reopened “%(season)s”."))
LET_STAND = Action(
    "season.let_stand", _("Let the closed table of “%(season)s” stand after a correction.")
)
FINALISTS_INVITED = Action(
    "season.finalists_invited",
    _("Invited the top %(count)s of “%(season)s” to the finals on %(day)s."),
)
FINALS_RELEASED = Action(
    "season.finals_released", _("Made the night of %(day)s no longer a finals of “%(season)s”.")
)
