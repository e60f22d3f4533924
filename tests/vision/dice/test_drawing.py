"""The dice that the networks learn from. A wrong label here would teach them a wrong number."""

import shutil
from pathlib import Path
from random import Random

import numpy as np
import pytest

from coinbowl_vision.dice.kinds import NUMBERS, usual_opposite
from coinbowl_vision.dice.networks import DIE, FACES, MARKS, NUMERALS, Make
from coinbowl_vision.virtual.numerals import usual_die

FONTS = Path("/usr/share/fonts/truetype/dejavu")


@pytest.mark.parametrize("kind", [kind for kind in NUMBERS if kind != "d4"])
def test_a_usual_die_has_each_number_once_and_the_usual_opposites(kind):
    solid, numbers = usual_die(kind)
    assert sorted(numbers) == list(NUMBERS[kind])
    assert [numbers[solid.opposite(face)] for face in range(len(numbers))] == [
        usual_opposite(kind, number) for number in numbers
    ]


@pytest.mark.skipif(not (shutil.which("c++") and FONTS.exists()), reason="needs g++ and fonts-dejavu-core")
def test_the_tracer_draws_the_numeral_that_the_truth_names_where_the_truth_says(monkeypatch, capfd):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "vision")
    from training.fonts import Fonts
    from training.scenes import any_scene
    from training.stock import WHEEL, Stock
    from training.tracer.drawing import draw

    stock, luck, agreed = Stock(Fonts(FONTS), len(WHEEL), 4), Random(0), []
    for _ in range(20):
        scene, truths = any_scene(luck, stock)
        scene["frost"] = 0
        pixels = draw(stock, scene[None])[0]
        for number, truth in enumerate(truths[: scene["count"]], 1):
            answer = int(truth["answers"][int(truth["level"])]) - DIE
            x, y = truth["probes"][-1].round().astype(int)
            middle = pixels[max(y - 2, 0) : max(y + 3, 0), max(x - 2, 0) : max(x + 3, 0)]
            numerals = middle[(middle[..., 4] == number) & (middle[..., 3] > 0)][:, 3] - 1
            if answer >= 0 and FACES[answer][0] != Make("d4") and len(numerals) > 3 and numerals.all():
                make, face = FACES[answer]
                drawn = NUMERALS[int(np.median(numerals))]
                agreed.append(face == (int(drawn) or 10 if make.kind == "d10" else int(drawn)))
                if truth["spots"].any():
                    agreed.append(MARKS[int(truth["spots"][0, 0])] == drawn)
    assert len(agreed) > 10 and all(agreed)
    assert "warning" not in capfd.readouterr().err
