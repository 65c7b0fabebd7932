"""Define the site's rate limits, and count uses against them."""

import time
from dataclasses import dataclass

from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from core.limits.models import Usage
from core.refusal import TooMany

MINUTE, HOUR = 60, 3600
COUNT = """
    INSERT INTO limits_usage (key, count, ends_at) VALUES (%s, 1, %s)
    ON CONFLICT (key) DO UPDATE SET count = limits_usage.count + 1 RETURNING count
"""


@dataclass(frozen=True, slots=True)
class Rate:
    """A rate allows each person or network `most` uses in each period of `seconds`."""

    name: str
    most: int
    seconds: int

    def spend(self, who: str) -> None:
        """Count one more use, and raise `TooMany` if that is over the limit."""
        if settings.RATE_LIMITS and who:
            with connection.cursor() as cursor:
                cursor.execute(COUNT, [self._key(who), self._period_end()])
                if cursor.fetchone()[0] > self.most:
                    raise self._refusal()

    def check(self, who: str) -> None:
        """Raise `TooMany` if the limit is used up, without counting a use.

        This is for a limit that counts only failures.
        """
        if (
            settings.RATE_LIMITS
            and Usage.objects.filter(key=self._key(who), count__gte=self.most).exists()
        ):
            raise self._refusal()

    def _period_end(self) -> int:
        return (int(time.time()) // self.seconds + 1) * self.seconds

    def _key(self, who: str) -> str:
        return salted_hmac(self.name, f"{who} {self._period_end()}", algorithm="sha256").hexdigest()

    def _refusal(self) -> TooMany:
        reason = _("That is too many for now. Try again in %(minutes)s min.")
        seconds = int(self._period_end() - time.time())
        return TooMany(reason % {"minutes": seconds // MINUTE + 1}, seconds + 1)


# A whole bar shares one IP address, so those limits are far above what a full room needs.
CODES_TO_AN_ADDRESS = Rate("codes", 10, HOUR)
SECOND_FACTOR_TRIES = Rate("second factor", 10, 15 * MINUTE)
WRONG_TABLE_CODES = Rate("table codes", 500, 10 * MINUTE)
WRONG_PROMO_CODES = Rate("promo codes", 100, 10 * MINUTE)
BOOKINGS_BY_AN_ADDRESS = Rate("bookings", 30, HOUR)
BOOKINGS_FROM_A_NETWORK = Rate("network bookings", 3000, HOUR)
FOLLOWS_FROM_A_NETWORK = Rate("follows", 100, HOUR)
MAIL_TO_AN_ADDRESS = Rate("mail", 60, HOUR)


def forget_old_usage() -> None:
    Usage.objects.filter(ends_at__lt=int(time.time())).delete()
