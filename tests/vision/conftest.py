import pytest

from coinbowl_vision import Purse
from coinbowl_vision.virtual.mint import demo_coin
from tests.vision.mint import teach


@pytest.fixture
def purse(tmp_path):
    return Purse(tmp_path / "coins")


@pytest.fixture(scope="session")
def taught(tmp_path_factory):
    """Knows the demo coin as "stag". It is shared, so no test may change it."""
    purse = Purse(tmp_path_factory.mktemp("taught"))
    teach(purse, "stag", demo_coin())
    return purse
