"""This page shows the operator whether each part of the site is working."""

import shutil
import time
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import redis
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import Count, Min, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from core.accounts.models import user_of
from core.mail.delivery import mail_is_set_up
from core.outbox import heartbeats
from core.outbox.jobs import KINDS
from core.outbox.models import Job
from core.outbox.runner import retry_all
from core.venues.models import Venue
from games.quick.limits import MOST_LIVE_GAMES, live_games
from games.quick.models import QuickGame
from operations.logs import scrubbed

REDIS_SECONDS = 1
MOST_FAILURES_READ = 2000
LEAST_FREE = 200 * 1024 * 1024


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    is_well: bool
    detail: str


class Failure(NamedTuple):
    """Jobs that are alike in all of these are counted together on the page."""

    label: str
    error: str
    is_given_up: bool
    venue_name: str | None


@never_cache
@login_required
def status(request: HttpRequest) -> HttpResponse:
    if not user_of(request).is_site_owner:
        raise PermissionDenied(_("Only the site's owner can see its status."))
    failing = Job.objects.exclude(last_error="")
    if request.method == "POST":
        retry_all()
        messages.success(request, _("Trying again now. Whatever still fails will show here."))
        return redirect("status")
    of_venue = Subquery(Venue.objects.filter(pk=OuterRef("venue_id")).values("name"))
    rows = failing.annotate(venue=of_venue).values_list("name", "last_error", "due_at", "venue")
    failures = Counter(
        Failure(_job_label(name), scrubbed(error), due_at is None, venue)
        for name, error, due_at, venue in rows[:MOST_FAILURES_READ]
    )
    parts = [
        _check_database(),
        _check_disk(),
        _check_redis(),
        _check_heartbeat(heartbeats.WORKER, _("Worker")),
        _check_heartbeat(heartbeats.BEAT, _("Beat")),
        _check_outbox(),
        _check_quick_games(),
    ]
    context = {"parts": parts, "failures": failures.most_common(20), "has_mail": mail_is_set_up()}
    return render(request, "operator/status.html", context)


def _job_label(name: str) -> str:
    return str(KINDS[name].label) if name in KINDS else name


def _check_database() -> Part:
    started = time.perf_counter()
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return Part(
        _("Database"), True, f"{connection.display_name} · {_response_time_in_words(started)}"
    )


def _check_disk() -> Part:
    """Check the free space for the data folder. A PostgreSQL server has its own disk."""
    free = shutil.disk_usage(settings.DATA_DIR).free
    text = _("%(size)s free for the data folder.") % {"size": filesizeformat(free)}
    return Part(_("Disk"), free > LEAST_FREE, text)


def _check_redis() -> Part:
    if not settings.REDIS_URL:
        return Part("Redis", True, _("Not used: jobs run in the server’s own process."))
    started, patience = (
        time.perf_counter(),
        dict.fromkeys(("socket_timeout", "socket_connect_timeout"), REDIS_SECONDS),
    )
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **patience) as client:
            client.ping()
    except redis.RedisError:
        return Part(
            "Redis", False, _("It does not answer. Booking and scoring go on, and jobs wait.")
        )
    return Part("Redis", True, _response_time_in_words(started))


def _check_heartbeat(name: str, label: str) -> Part:
    if (seen := heartbeats.last_seen(name)) is None:
        return Part(
            label, False, _("Never seen. Start it with: celery -A config %(name)s") % {"name": name}
        )
    ago = (
        _("%(seconds)s s") % {"seconds": (timezone.now() - seen).seconds}
        if heartbeats.is_recent(seen)
        else timesince(seen)
    )
    return Part(label, heartbeats.is_recent(seen), _("Last seen %(time)s ago.") % {"time": ago})


def _check_outbox() -> Part:
    now = timezone.now()
    due = Job.objects.filter(due_at__lte=now).aggregate(
        count=Count("pk"), oldest=Min("due_at", default=now)
    )
    counts = {
        "due": due["count"],
        "later": Job.objects.filter(due_at__gt=now).count(),
        "wait": round((now - due["oldest"]).total_seconds()),
    }
    text = _("Due: %(due)s, the oldest for %(wait)s s. Planned for later: %(later)s.")
    return Part(_("Outbox"), heartbeats.is_recent(due["oldest"]), text % counts)


def _check_quick_games() -> Part:
    counts = {"live": live_games(), "most": MOST_LIVE_GAMES, "stored": QuickGame.objects.count()}
    text = _("In play: %(live)s, of at most %(most)s. Stored: %(stored)s.") % counts
    if not settings.PLAY_NOW:
        text = _("Turned off. Stored: %(stored)s.") % counts
    return Part(_("Quick games"), counts["live"] < MOST_LIVE_GAMES, text)


def _response_time_in_words(started: float) -> str:
    return _("Answers in %(ms)s ms.") % {"ms": round(1000 * (time.perf_counter() - started))}
