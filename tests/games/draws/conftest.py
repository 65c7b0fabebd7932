import pytest

from tests.games.draws.gala import Gala


@pytest.fixture
def gala(cast):
    return Gala(cast)
