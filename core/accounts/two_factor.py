"""Check codes from an authenticator app (RFC 6238), as a second step in signing in.

allauth's own module counts tries and used codes in each process. We count them in the database.
"""

import secrets
import time
from base64 import b32decode, b32encode

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from core.accounts.models import SecondFactor, User
from core.crypto import decrypt, digest, encrypt
from core.limits.rates import SECOND_FACTOR_TRIES
from core.refusal import Invalid
from core.ui.links import new_key

STEP_SECONDS = 30
SPARE_CODES = 8


def new_secret() -> str:
    return b32encode(secrets.token_bytes(20)).decode()


def link_for_the_app(user: User, secret: str) -> str:
    """Return the `otpauth:` link that gives the secret to an authenticator app."""
    return _totp(secret).get_provisioning_uri(user.email, "Head Table")


def has_second_factor(user: User) -> bool:
    return SecondFactor.objects.filter(user=user).exists()


@transaction.atomic
def turn_on(user: User, secret: str, code: str) -> list[str]:
    """Turn two-factor sign-in on, and return the spare codes. Only their hashes are stored.

    Her unused links for signing in a phone end, since they ask for no code.
    """
    step = _time_step_of(secret, code)
    if step is None:
        raise _wrong_code_error()
    spares = [
        f"{key[:4]}-{key[4:8]}-{key[8:12]}" for key in (new_key() for _ in range(SPARE_CODES))
    ]
    SecondFactor.objects.update_or_create(
        user=user,
        defaults={
            "sealed_secret": encrypt(secret),
            "last_step": step,
            "spare_digests": list(map(_digest, spares)),
        },
    )
    user.passes.all().delete()
    return spares


def turn_off(user: User) -> bool:
    """Turn two-factor sign-in off, and return whether it was on."""
    return SecondFactor.objects.filter(user=user).delete()[0] > 0


def use_code(user: User, code: str) -> None:
    """Accept the app's code or a spare one, or raise `Invalid`. Each code works once."""
    SECOND_FACTOR_TRIES.spend(str(user.pk))
    with transaction.atomic():
        factor = SecondFactor.objects.select_for_update().filter(user=user).first()
        if factor is None:
            return
        secret = decrypt(factor.sealed_secret)
        step = _time_step_of(secret, code) if secret else None
        if _digest(code) in factor.spare_digests:
            factor.spare_digests.remove(_digest(code))
        elif step is None:
            raise _wrong_code_error()
        elif step <= factor.last_step:
            raise Invalid("code", _("That code has been used. Wait for the app’s next one."))
        else:
            factor.last_step = step
        factor.save()


def _time_step_of(secret: str, code: str) -> int | None:
    """Return the 30-second step that the code belongs to, or None if the code is wrong.

    The steps before and after count too, because her phone's clock may be half a minute off.
    """
    now = int(time.time()) // STEP_SECONDS
    for step in (now, now - 1, now + 1):
        if constant_time_compare(_totp(secret).generate(step * STEP_SECONDS), _normalized(code)):
            return step
    return None


def _totp(secret: str) -> TOTP:
    return TOTP(b32decode(secret), 6, SHA1(), STEP_SECONDS)


def _normalized(code: str) -> str:
    return "".join(filter(str.isalnum, code.lower()))


def _digest(code: str) -> str:
    return digest(_normalized(code))


def _wrong_code_error() -> Invalid:
    return Invalid("code", _("That is not the code. Enter the one that your app shows now."))
