"""Change who works at a venue, and in what role."""

from django.db import transaction
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.outbox.jobs import enqueue
from core.refusal import Refused
from core.ui.links import site_url
from core.venues.locks import lock_venue
from core.venues.models import Membership, Role, Venue


@transaction.atomic
def invite(venue: Venue, email: str, role: Role, *, by: User) -> Membership:
    """Add someone to the staff and mail her, or change her role if she is on it already.

    The mail holds no key: she gets in by proving her address, as everyone does.
    """
    user = User.objects.for_email(email)
    membership, new = Membership.objects.get_or_create(
        venue=venue, user=user, defaults={"role": role}
    )
    if new:
        arguments = {"membership_id": str(membership.pk), "by": by.label, "site": site_url()}
        enqueue("venues.mail_invitation", venue_id=venue.pk, at=None, **arguments)
    else:
        set_role(membership, role)
    return membership


def in_words(email: str, role: Role | None) -> str:
    """Describe a change of role for the audit log."""
    if role is None:
        return _("Took %(email)s off the staff") % {"email": email}
    return _("Gave %(email)s the role: %(role)s") % {"email": email, "role": role.label}


@transaction.atomic
def set_role(membership: Membership, role: Role | None) -> None:
    """Change someone's role, or with None take her off the staff.

    The lock keeps two owners from removing each other.
    """
    venue = lock_venue(membership.venue_id)
    hers = venue.staff.filter(pk=membership.pk)
    owners = venue.staff.filter(role=Role.OWNER)
    if role != Role.OWNER and list(owners) == [membership]:
        raise Refused("last_owner", _("A venue needs an owner. Make someone else one first."))
    if role:
        hers.update(role=role)
    else:
        hers.delete()
