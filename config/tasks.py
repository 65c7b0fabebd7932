from celery import shared_task
from django.contrib.sessions.models import Session
from django.db import close_old_connections
from django.utils import timezone

from bookings.rosters.origins import forget_old_imports
from core.double_taps.submissions import forget_old_submissions
from core.limits.rates import forget_old_usage
from core.mail.refusals import forget_old_refusals
from core.webhooks.emitting import forget_old_deliveries
from games.lobby.opening import forget_old_arrivals
from games.quick.keeping import delete_expired_games
from league.regulars.following import forget_unconfirmed
from operations.backup import daily


@shared_task(name="site.tidy")
def tidy() -> None:
    close_old_connections()
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    forget_old_usage()
    forget_old_submissions()
    forget_old_deliveries()
    delete_expired_games()
    forget_old_arrivals()
    forget_old_imports()
    forget_unconfirmed()
    forget_old_refusals()


@shared_task(name="site.back_up")
def back_up() -> None:
    close_old_connections()
    if daily.is_due():
        daily.back_up_now()
