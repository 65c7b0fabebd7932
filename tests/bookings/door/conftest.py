import pytest

from tests.bookings.door.desks import staffs_door, volunteers_door
from tests.bookings.price_lists.benefit import Benefit


@pytest.fixture
def benefit(cast):
    return Benefit(cast)


@pytest.fixture
def ana(benefit):
    """Ana owes $172: two $25 early birds, a $12 dinner, $10 of raffle tickets and a $100 gift."""
    return benefit.books("Ana", 2, dinners=1, chances=2, gift=10000)


@pytest.fixture
def host(benefit):
    return staffs_door(benefit)


@pytest.fixture
def val(benefit):
    return volunteers_door(benefit)


@pytest.fixture
def wyn(benefit):
    return volunteers_door(benefit, "Wyn")
