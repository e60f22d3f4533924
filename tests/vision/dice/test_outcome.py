"""What the dice of one throw say for each other."""

import pytest

from coinbowl_vision.dice.arrivals import Arrival
from coinbowl_vision.dice.outcome import _doubt_the_brushed


@pytest.mark.parametrize(
    ("fellows", "doubtful"), [([], True), ([2.1], True), ([1.9, 2, 2.1], False), ([1, 2, 3], True)]
)
def test_a_glimpse_of_a_hand_is_put_down_to_the_blur_of_a_handful_alone(fellows, doubtful):
    brushed = Arrival(None, 2, free=True, brushed=True)
    _doubt_the_brushed([brushed, *(Arrival(None, time, free=True) for time in fellows)])
    assert brushed.doubtful == doubtful
