"""Make, rename and remove the page on which a player shares her history."""

from django.utils.translation import gettext as _

from core.accounts.models import User
from core.refusal import Refused
from league.history.models import Profile


def share_history(user: User, name: str, seen: str = "") -> None:
    """Share her history under this name.

    `seen` is the key of the page that she meant to rename, so an old form shares nothing anew.
    """
    if not seen:
        Profile.objects.update_or_create(user=user, defaults={"name": name})
    elif not Profile.objects.filter(user=user, key=seen).update(name=name):
        raise Refused("not_shared", _("You have stopped sharing that page, so nothing was saved."))


def stop_sharing(user: User) -> None:
    Profile.objects.filter(user=user).delete()
