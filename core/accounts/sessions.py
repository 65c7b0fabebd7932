"""Tell a session that a phone's pass began from one that was signed in to in full.

Anyone who can see the owner's screen can scan her pass, so it does not open the site's secrets.
"""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _

BY_A_PASS = "by_a_pass"  # A session from release 0.1.0 does not say.


def note_sign_in(request: HttpRequest, by_a_pass: bool = False, **_signal: object) -> None:
    request.session[BY_A_PASS] = by_a_pass


def is_signed_in_fully(request: HttpRequest) -> bool:
    return request.session.get(BY_A_PASS) is False


def check_is_no_pass(request: HttpRequest) -> None:
    if request.session.get(BY_A_PASS):
        raise PermissionDenied(
            _("This phone was signed in by a QR code. For this, sign in with your email.")
        )
