import pytest

from tests.bookings.payments.shop import Shop
from tests.bookings.price_lists.benefit import Benefit


@pytest.fixture
def benefit(cast):
    return Benefit(cast)


@pytest.fixture
def shop(cast, stripe, clock, online):
    return Shop(cast, stripe, clock)
