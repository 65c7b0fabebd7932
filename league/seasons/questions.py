"""Word what the pages ask before a wide or final change to a season."""

from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events.models import Event
from core.mail.delivery import mail_is_set_up
from core.ui.confirming import Confirmation
from core.ui.dates import dated_moment, short_date
from games.nights.models import Night
from league.seasons.counted_nights import nights_of
from league.seasons.finals import Finalist, NewNight, invitations_held
from league.seasons.models import Season
from league.seasons.preview import Preview


def before_saving(
    stored: Season, changed: Season, events: Sequence[UUID], table: Preview
) -> Confirmation | None:
    """Say what a change does to the table, or return None if it moves nothing."""
    before, after = _finished(stored), _finished(changed, events)
    ranks = sum(each.rank_changed for each in table.rows)
    counts = [
        (len(after - before), _nights_added),
        (len(before - after), _nights_dropped),
        (len(table.changed), _rows_changed),
        (ranks, _ranks_changed),
    ]
    effects = [words(count) % {"count": count} for count, words in counts if count]
    if effects and table.first_changes:
        effects.append(_("First place changes hands."))
    question = _("Change the standings?")
    return Confirmation(question, [" ".join(effects)], _("Yes, save it")) if effects else None


def before_deleting(season: Season) -> Confirmation:
    lost = ngettext(
        "Its page and %(count)s adjustment go for good. Its nights stay.",
        "Its page and %(count)s adjustments go for good. Its nights stay.",
        count := season.adjustments.count(),
    )
    effect = lost % {"count": count} if count else _("Its page goes for good. Its nights stay.")
    question = _("Delete “%(season)s”?") % {"season": season.name}
    return Confirmation(question, [effect], _("Yes, delete it"))


def before_inviting(
    season: Season, night: Event | NewNight, finalists: Sequence[Finalist]
) -> Confirmation:
    held = invitations_held(night, finalists) if isinstance(night, Event) else {}
    new = [each for each in finalists if each not in held or not held[each].email]
    effects = [", ".join(each.name for each in finalists)]
    if mailed := sum(bool(each.email and mail_is_set_up()) for each in new):
        text = ngettext(
            "%(count)s of them is sent an email, which cannot be taken back.",
            "%(count)s of them are sent an email, which cannot be taken back.",
            mailed,
        )
        effects.append(text % {"count": mailed})
    if season.finals and season.finals.starts_at != night.starts_at:
        text = _("The night of %(day)s stays a finals too, and is still left out of the season.")
        effects.append(text % {"day": short_date(season.finals.starts_at, season.finals.venue)})
    question = ngettext(
        "Invite %(count)s player to the finals on %(when)s?",
        "Invite %(count)s players to the finals on %(when)s?",
        len(finalists),
    )
    words = {"count": len(finalists), "when": dated_moment(night.starts_at, night.venue)}
    return Confirmation(question % words, effects, _("Yes, invite them"))


def before_releasing(event: Event) -> Confirmation:
    question = _("Make %(day)s an ordinary night?")
    effects = [
        _("If the season covers that night, its results count like any other’s."),
        _("Its winner has no place in the hall of fame. Invitations and bookings stay."),
        _("Once it has been played, it cannot become a finals again."),
    ]
    day = short_date(event.starts_at, event.venue)
    return Confirmation(question % {"day": day}, effects, _("Yes, it is not a finals"))


def _finished(season: Season, events: Sequence[UUID] | None = None) -> set[UUID]:
    nights = nights_of(season, events).filter(status=Night.Status.FINISHED)
    return set(nights.values_list("pk", flat=True))


def _nights_added(count: int) -> str:
    return ngettext("%(count)s more night counts.", "%(count)s more nights count.", count)


def _nights_dropped(count: int) -> str:
    return ngettext("%(count)s night stops counting.", "%(count)s nights stop counting.", count)


def _rows_changed(count: int) -> str:
    return ngettext("%(count)s player’s row changes.", "%(count)s players’ rows change.", count)


def _ranks_changed(count: int) -> str:
    return ngettext("%(count)s rank moves.", "%(count)s ranks move.", count)
