"""Change who works at a venue, and in what role."""

from django.db import transaction
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.recording import record
from core.outbox.jobs import enqueue
from core.refusal import Refused
from core.ui.links import site_url
from core.venues.locks import lock_venue
from core.venues.log_actions import ROLE_CHANGED, ROLES, STAFF_ADDED, STAFF_REMOVED
from core.venues.models import Membership, Role, Venue


@transaction.atomic
def invite(venue: Venue, email: str, role: Role, *, by: User) -> Membership:
    """Add someone to the staff and mail her, or change her role if she is on it already."""
    lock_venue(venue.pk)
    if membership := venue.staff.filter(user__email=email.lower()).first():
        set_role(membership, role, by=by)
        return membership
    return add_to_staff(venue, email, role, by=by)


@transaction.atomic
def add_to_staff(venue: Venue, email: str, role: Role, *, by: User) -> Membership:
    """Add someone to the staff and mail her. Refuse if she is on it already.

    The mail holds no key: she gets in by proving her address, as everyone does.
    """
    user = User.objects.for_email(email)
    membership, new = venue.staff.get_or_create(user=user, defaults={"role": role})
    if not new:
        reason = _(
            "%(email)s is already on the staff, with the role %(role)s. No mail went out. You can "
            "change the role in the list above."
        ) % {"email": user.email, "role": membership.get_role_display()}
        raise Refused("already_staff", reason, field="email")
    arguments = {"membership_id": str(membership.pk), "by": by.label, "site": site_url()}
    enqueue("venues.mail_invitation", venue_id=venue.pk, at=None, **arguments)
    record(by, STAFF_ADDED, venue, person=user, role=ROLES[role].of())
    return membership


def check_an_owner_stays(membership: Membership, role: Role | None) -> None:
    """Refuse to give the venue's only owner this role, or with None to remove her."""
    if role != Role.OWNER and list(membership.venue.staff.filter(role=Role.OWNER)) == [membership]:
        raise Refused("last_owner", _("A venue needs an owner. Make someone else one first."))


@transaction.atomic
def set_role(
    membership: Membership, role: Role | None, *, by: User | None = None, seen: str = ""
) -> None:
    """Change someone's role, or with None take her off the staff.

    `seen` is the role that the page showed. The lock keeps two owners from removing each other.
    """
    venue = lock_venue(membership.venue_id)
    hers = venue.staff.filter(pk=membership.pk).first()
    if hers is None or role == hers.role:
        return
    if seen and seen != hers.role:
        reason = _("Nothing was saved, because someone has just given %(email)s the role %(role)s.")
        raise Refused("stale", reason % {"email": hers.user.email, "role": hers.get_role_display()})
    check_an_owner_stays(hers, role)
    if role:
        roles = {"before": ROLES[Role(hers.role)].of(), "role": ROLES[role].of()}
        record(by, ROLE_CHANGED, venue, person=hers.user, **roles)
        hers.role = role
        hers.save(update_fields=["role"])
    else:
        record(by, STAFF_REMOVED, venue, person=hers.user)
        hers.delete()
