"""Mail to a league's admins."""

from core.mail.composing import compose
from core.venues.unsubscribing import has_unsubscribed, unsubscribe_path
from league.leagues.models import League


def write_to_admin(league: League, to: str, subject: str, text: str, site: str, path: str) -> None:
    if not has_unsubscribed(league.venue, to):
        context = {"text": text, "link": site + path}
        stop = site + unsubscribe_path(league.venue, to)
        compose(to, subject, "leagues/mail/admin", context, league.title, unsubscribe=stop).send()
