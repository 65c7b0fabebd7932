"""Add a night's volunteers, and make or revoke their links."""

from uuid import UUID, uuid5

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from bookings.door import log_actions
from bookings.door.cash_boxes import holders_of, stored_box
from bookings.door.models import MAX_VOLUNTEERS, CashBox, Volunteer
from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations.booking_checks import check_not_cancelled
from core.accounts.models import User
from core.audit.models import LogEntry
from core.audit.recording import record
from core.crypto import digest
from core.players.names import name_key
from core.refusal import Invalid, Refused
from core.ui.links import new_key


def volunteers_of(event: Event) -> list[str]:
    """Return the names of the volunteers to thank.

    It leaves out anyone whose link was revoked before she did anything with it.
    """
    acted = LogEntry.objects.filter(event=event, by__isnull=False).values("by")
    idle = event.volunteers.filter(is_revoked=True).exclude(user__in=acted)
    return [each.name for each in event.volunteers.exclude(pk__in=idle).select_related("user")]


def volunteer_with(key: str) -> Volunteer | None:
    """Return the volunteer whose link has this key, even if that link no longer works."""
    found = Volunteer.objects.filter(key_digest=digest(key))
    return found.select_related("user", "event__venue").first()


def link_path(key: str) -> str:
    return reverse("volunteer_door", args=[key])


@transaction.atomic
def add_volunteer(
    event: Event, name: str, *, id: UUID, box: UUID | None = None, by: User | None = None
) -> tuple[Volunteer, str]:
    """Add a volunteer, and return her with her link's key, which cannot be read again.

    With no `box` she gets her own. A repeated `id` gets the same volunteer, and "" for the key.
    """
    event, key = lock_event(event.pk), new_key()
    pk = uuid5(event.pk, f"volunteer {id}")
    if again := event.volunteers.filter(pk=pk).first():
        return again, ""
    if event.volunteers.count() >= MAX_VOLUNTEERS:
        reason = _("A night can have at most %(most)s volunteers.")
        raise Refused("too_many_volunteers", reason % {"most": MAX_VOLUNTEERS})
    _check_name_is_free(event, name)
    user = User.objects.stand_in("volunteer")
    user.name = name
    user.save(update_fields=["name"])
    volunteer = event.volunteers.create(
        id=pk, user=user, box=_chosen_box(event, box), key_digest=digest(key)
    )
    _check_link_would_work(volunteer)
    record(by, log_actions.VOLUNTEER_ADDED, event, name=user)
    return volunteer, key


@transaction.atomic
def replace_link(volunteer: Volunteer, *, seen: str | None = None, by: User | None = None) -> str:
    """End her link, and return the key of a new one.

    Refuse if `seen` is not her `link_mark`, so that reloading a page cannot end the link it made.
    """
    volunteer, key = _locked(volunteer), new_key()
    if seen not in (None, volunteer.link_mark):
        reason = _("No link was made, because %(name)s’s link has changed since this page opened.")
        raise Refused("stale", reason % {"name": volunteer.name})
    _check_link_would_work(volunteer)
    volunteer.key_digest, volunteer.is_revoked = digest(key), False
    volunteer.save(update_fields=["key_digest", "is_revoked"])
    record(by, log_actions.LINK_REPLACED, volunteer.event, name=volunteer.user)
    return key


@transaction.atomic
def revoke_link(volunteer: Volunteer, *, by: User | None = None) -> None:
    """End her link for good. Her takings stay, under her name."""
    volunteer = _locked(volunteer)
    if not volunteer.is_revoked:
        volunteer.is_revoked = True
        volunteer.save(update_fields=["is_revoked"])
        record(by, log_actions.LINK_REVOKED, volunteer.event, name=volunteer.user)


@transaction.atomic
def change_volunteer(
    volunteer: Volunteer, name: str, box: UUID | None, *, by: User | None = None
) -> None:
    """Correct her name, or count all of her takings in another box. None is a box of her own."""
    volunteer = _locked(volunteer)
    event, user = volunteer.event, volunteer.user
    if name != user.name:
        _check_name_is_free(event, name, but=volunteer)
        user.name = name
        user.save(update_fields=["name"])
        record(by, log_actions.RENAMED, event, name=user)
    if box != volunteer.box_id and (box or not has_her_own_box(volunteer)):
        volunteer.box = _chosen_box(event, box)
        volunteer.save(update_fields=["box"])
        record(by, log_actions.MOVED, event, name=user, box=holders_of(volunteer.box))


def has_her_own_box(volunteer: Volunteer) -> bool:
    return not volunteer.box.is_for_staff and volunteer.box.volunteers.count() == 1


def _chosen_box(event: Event, pk: UUID | None) -> CashBox:
    if pk is None:
        return event.cash_boxes.create()
    if not (box := stored_box(event, pk)):
        raise Invalid("box", _("This night has no such cash box."))
    return box


def _check_name_is_free(event: Event, name: str, but: Volunteer | None = None) -> None:
    others = (each for each in event.volunteers.select_related("user") if each != but)
    if any(name_key(each.name) == name_key(name) for each in others):
        reason = _("%(name)s is a volunteer already. For someone else, add an initial.")
        raise Invalid("name", reason % {"name": name})


def _check_link_would_work(volunteer: Volunteer) -> None:
    check_not_cancelled(volunteer.event)
    if volunteer.is_past:
        raise Refused("night_is_past", _("Volunteers’ links end the day after the night."))


def _locked(volunteer: Volunteer) -> Volunteer:
    return lock_event(volunteer.event_id).volunteers.get(pk=volunteer.pk)
