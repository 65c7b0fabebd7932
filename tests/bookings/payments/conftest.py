"""Provide the fixtures for testing card payments."""

import pytest

from tests.bookings.payments.shop import Shop


@pytest.fixture
def shop(cast, stripe, clock, online):
    return Shop(cast, stripe, clock)
