"""Sign a phone in with a QR code on a screen, for sites that cannot mail a code."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from core.accounts.models import Pass, User
from core.crypto import digest
from core.ui.links import new_key

LIFE = timedelta(minutes=5)


def issue_pass(user: User, leads_to: str, *, for_a_phone: bool = True) -> str:
    """Create a pass for this user, and return the path for her phone to open."""
    key, now = new_key(), timezone.now()
    Pass.objects.filter(expires_at__lte=now).delete()
    Pass.objects.create(
        digest=digest(key),
        user=user,
        leads_to=leads_to,
        expires_at=now + LIFE,
        is_for_a_phone=for_a_phone,
    )
    return reverse("use_pass", args=[key])


def valid_pass(key: str) -> Pass | None:
    """Return the pass with this key, unless it has expired or its account is inactive."""
    valid = Pass.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)
    return valid.filter(digest=digest(key)).select_related("user").first()


def use_up_pass(pass_: Pass) -> bool:
    """Use up the pass, and return whether this call did.

    Of two phones that try at once, only one gets True.
    """
    return Pass.objects.filter(pk=pass_.pk).delete()[0] > 0
