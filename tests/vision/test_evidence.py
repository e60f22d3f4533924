"""The recorder keeps what a new watcher needs, nothing of the room, and no more as the evening goes on."""

import io
import zipfile

import cv2
import msgspec
import numpy as np
import pytest

from coinbowl_vision import Floor, Recorder, Said, VisionError
from coinbowl_vision.annotate import annotate_floor
from coinbowl_vision.evidence import playback, report
from coinbowl_vision.evidence import recorder as recorder_module
from coinbowl_vision.evidence.clips import seen_on
from coinbowl_vision.floor import Passed
from coinbowl_vision.outline import Outline
from coinbowl_vision.virtual.dice import Cube, Pips
from coinbowl_vision.virtual.mint import demo_coin
from coinbowl_vision.watcher import Watcher
from tests.vision.mint import coin, teach
from tests.vision.stage import Stage

HEADS, TAILS = demo_coin().values()
DISH = Outline(((0.12, 0.12), (0.88, 0.12), (0.88, 0.88), (0.12, 0.88)))
TABLE_CLOCK = 5000  # ahead of the camera's


def film(recorder, watcher, stage, times):
    for time in times:
        recorder.watch(watcher, stage.frame(time), time, TABLE_CLOCK + time)


def recorded(purse, stage, times):
    recorder, watcher = Recorder(purse), Watcher(purse)
    watcher.outline = DISH
    film(recorder, watcher, stage, times)
    return recorder


def told(things):
    return [(one.kind, one.face, one.doubt) for one in things if one.thing == "coin"]


def replayed(evidence):
    return [
        told(one for time, floor in floors for one in seen_on(floor, time))
        for _, floors in playback.replay(evidence)
    ]


def marked(frame, time):
    """Something bright in the room, beside the dish."""
    return cv2.rectangle(frame.copy(), (0, 0), (30, 200), (0, 0, 255), cv2.FILLED)


@pytest.fixture(scope="module")
def evening(taught):
    """As from a phone, which hurries only while things move."""
    stage = Stage(5)
    stage.lens = marked
    stage.lay(TAILS, 0.2j), stage.toss(HEADS, 4, -0.2), stage.toss(TAILS, 9, 0.2)
    hurried = [start + n / 15 for start in (3, 8) for n in range(30)]
    recorder = recorded(taught, stage, sorted([0, 1, 2, 5.5, 6.5, 7.5, 10.5, *hurried]))
    [[first], _] = [clip.seen for clip, _ in recorder.evidence(range(10**6)).values() if clip.seen]
    recorder.said(TABLE_CLOCK + 9, Said("tails", first.x, first.y))  # as by a table that heard of it late
    return list(recorder.evidence().values())


@pytest.fixture
def saved(evening, tmp_path):
    with (path := tmp_path / "report.zip").open("wb") as file:
        report.write(report.Report({"mount": "above"}, evening), file)
    return path


def test_a_corrected_throw_and_the_newest_are_saved_and_replay_as_they_were_seen(saved):
    evidence = report.read(saved).evidence
    assert [told(clip.seen) for clip, _ in evidence] == replayed(evidence)
    assert replayed(evidence) == [[("stag", "heads", None)], [("stag", "tails", None)]]
    assert [[said.result for _, said in clip.said] for clip, _ in evidence] == [["tails"], []]


def test_each_still_has_the_cameras_own_time(evening):
    times = [still.time for still in evening[0][0].stills]
    assert np.diff(times)[:4] == pytest.approx([1, 1, 1, 0.2], abs=0.14)


def test_nothing_beside_the_dish_is_kept(evening):
    for clip, _ in evening:
        patches = [*clip.backdrop, *(patch for still in clip.stills for patch in still.patches)]
        for picture in [*(still.small for still in clip.stills), *(patch.jpeg for patch in patches)]:
            blue, _, red = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR).astype(int).T
            assert (red - blue).max() < 200


def test_a_clip_is_replayed_with_the_purse_as_it_was_then(purse):
    stage = Stage(5)
    stage.toss(coin(1)["heads"], 1.5, 0)
    recorder = recorded(purse, stage, np.arange(0, 2.5, 0.05).tolist())
    teach(purse, "penny", coin(1), looks=2)
    [(clip, knowledge)] = recorder.evidence().values()
    assert clip.why == ("the table was unsure",)
    assert replayed([(clip, knowledge)]) == [[(None, None, None)]]
    assert replayed([(clip, purse.knowledge())]) == [[("penny", "heads", None)]]


def test_a_press_when_nothing_was_seen_to_move_keeps_the_floor_as_it_lay(purse):
    recorder = recorded(purse, Stage(5), range(40))
    recorder.said(TABLE_CLOCK + 39, Said("heads"))
    clip, _ = list(recorder.evidence().values())[-1]
    assert [said.result for _, said in clip.said] == ["heads"]
    assert clip.stills[-1].time == pytest.approx(39, abs=0.01)
    recorder.unsay(TABLE_CLOCK + 39)
    assert all(not clip.said for clip, _ in recorder.evidence().values())


class Restless:
    """Stands in for a watcher that sees something move for one second in every three."""

    dice, small, looked_closely = False, None, False

    def wants(self, now):
        return True

    def see(self, frame, now, unbroken=True):
        return Floor(moving=now % 3 < 1)


def test_old_clips_make_room_and_a_correction_outlasts_the_doubts(purse, monkeypatch):
    monkeypatch.setattr(recorder_module, "ROOM", 3_000_000)
    recorder, watcher, stage, sizes = Recorder(purse), Restless(), Stage(5, side=240), []
    for throw in range(40):
        film(recorder, watcher, stage, [3 * throw + n / 4 for n in range(12)])
        recorder.hold(TABLE_CLOCK + 3 * throw + 1, "asked about")
        if throw == 2:
            recorder.said(TABLE_CLOCK + 7, Said("heads"))
        kept = recorder.evidence(range(10**6)).values()
        sizes.append(sum(len(msgspec.msgpack.encode(clip)) for clip, _ in kept))
    assert 2_000_000 < max(sizes) < 3_600_000
    assert [bool(clip.said) for clip, _ in recorder.evidence().values()][:2] == [True, False]


def repacked(path, name, change):
    with (
        zipfile.ZipFile(path) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for member in old.namelist():
            if (content := change(old.read(member)) if member == name else old.read(member)) is not None:
                new.writestr(member, content)
    return file.getvalue()


BAD = {
    "empty": (lambda path: b"", "not a coinbowl report"),
    "cut": (lambda path: path.read_bytes()[:-2000], "or it is damaged"),
    "a byte changed": (lambda path: path.read_bytes()[:-9000] + b"x" + path.read_bytes()[-8999:], "damaged"),
    "another ZIP": (lambda path: repacked(path, "report.json", lambda old: None), "not a coinbowl report"),
    "no pictures": (lambda path: repacked(path, "pictures.msgpack", lambda old: None), "damaged"),
    "newer": (
        lambda path: repacked(path, "report.json", lambda old: b'{"coinbowl_report": 2}'),
        "newer coinbowl",
    ),
    "huge inside": (
        lambda path: repacked(path, "report.json", lambda old: old + b" " * 3_000_000),
        "damaged",
    ),
    "huge": (lambda path: bytes(65_000_000), "over 64 MB"),
    "a picture spoilt": (
        lambda path: repacked(
            path, "pictures.msgpack", lambda old: old[:-99_999] + old[-99_999:].replace(b"\xff\xd8", b"xx")
        ),
        "picture in the report is damaged",
    ),
}


@pytest.mark.parametrize("bad", BAD)
def test_a_bad_file_gets_one_sentence(saved, bad):
    spoil, words = BAD[bad]
    saved.write_bytes(spoil(saved))
    with pytest.raises(VisionError, match=words):
        for clip, _ in report.read(saved).evidence:
            list(playback.frames(clip))


@pytest.mark.parametrize(
    ("floor", "passed", "rows"),
    [
        (Floor(outline=DISH), [], slice(54, 62)),
        (Floor(hand=True), [], slice(20, 50)),
        (Floor(moving=True), [], slice(20, 50)),
        (Floor(), [Passed(0, "coin", "slid", 240, 240, 40)], slice(270, 300)),
    ],
)
def test_the_live_picture_shows_what_the_watcher_is_doing(floor, passed, rows):
    black = np.zeros((480, 480, 3), np.uint8)
    plain, drawn = (
        cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_GRAYSCALE)
        for picture in (annotate_floor(black, Floor(), []), annotate_floor(black, floor, passed))
    )
    assert plain.max() == 0
    assert drawn[rows, 200:280].max() > 100


def test_a_flip_replays_that_comes_just_after_a_hand_took_the_last_coin(purse):
    stage, recorder = Stage(3), Recorder(purse)
    stage.pick_up(stage.lay(HEADS, 0), 1.4), stage.toss(TAILS, 4.1, 0)
    film(recorder, Watcher(purse), stage, np.arange(0, 5.6, 0.05))
    assert replayed(recorder.evidence().values()) == [[(None, None, None)]]


def test_the_made_up_surroundings_of_a_replay_lie_still_so_that_a_die_comes_to_rest(purse):
    stage, recorder, watcher = Stage(3), Recorder(purse), Watcher(purse)
    watcher.dice = True
    stage.throw(Pips(3, Cube()), 4, 0.1)
    film(recorder, watcher, stage, np.arange(0, 5.5, 0.05))
    [(clip, floors)] = playback.replay(recorder.evidence().values())
    assert clip.stills[0].outline
    assert [die.face for _, floor in floors for throw in floor.throws for die in throw.dice] == [3]
    assert not any(floor.moving for time, floor in floors if time > clip.seen[0].time + 0.4)
