"""The panel as a whole: presses become commands, and snapshots become light and sound."""

from collections.abc import Callable

from coinbowl.panel import cues, presses
from coinbowl.panel.gestures import Gestures, shoots
from coinbowl.panel.lights import Lights
from coinbowl.panel.signals import DARK, MOODS, SIGNALS, Beat
from coinbowl.panel.wiring import Colour, Wiring
from coinbowl.rules.owed import Owed
from coinbowl.rules.play import Command
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import current_archer
from coinbowl.rules.quiver.colours import COLOURS, colour_of
from coinbowl.rules.quiver.shots import Correct, EmptyBowl
from coinbowl.runtime.device import Device
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.runtime.writer import Writer
from coinbowl.storage.trouble import Trouble

SECOND_PRESS = 5.0  # seconds in which pressing again insists


class Panel:
    """It runs on the writer’s thread. Only its lights have a thread of their own."""

    def __init__(
        self, wiring: Wiring, device: Device, writer: Writer, now: float, power_off: Callable[[], None]
    ) -> None:
        self.lights = Lights(wiring.show)
        self.when_touched: Callable[[], None] = lambda: None
        self.borrower: Callable[[str], None] | None = None  # hears presses in the game's place
        self._device = device
        self._power_off = power_off
        self._now = now
        self._shown = device.snapshot
        self._shots: dict[str, int] = {}  # by button: the flip of the shot that it has just made
        self._refused = "", now  # the last press, if it was refused
        down = [name for name, button in wiring.buttons.items() if button.is_pressed]
        self._gestures = Gestures(down, now, self._press, self._hold)
        wiring.listen(lambda button, closed: writer.post(lambda: self._edge(button, closed)))
        device.timers.append(self._tick)
        device.listeners.append(self._show)
        self._show(device.snapshot)

    def _edge(self, button: str, closed: bool) -> None:
        self.when_touched()
        self._gestures.edge(button, closed, self._now)

    def _tick(self, now: float) -> None:
        self._now = now
        self._gestures.tick(now)
        if faults := self._gestures.faults:
            what = " and ".join(f"{button.upper()} {fault}" for button, fault in faults.items())
            self._device.faults["buttons"] = f"{what}, so the table ignores it: check the button’s wires."
        else:
            self._device.faults.pop("buttons", None)
        if self.lights.broken:
            self._device.faults["lights"] = "The light and the buzzer cannot be set. The table keeps trying."
        else:
            self._device.faults.pop("lights", None)

    def _press(self, button: str) -> None:
        if self.borrower:
            self.borrower(button)
            return
        game = self._device.game
        game.flips.settle_gathered()
        self._shots.pop(button, None)
        again = self._refused[0] == button and self._now - self._refused[1] <= SECOND_PRESS
        done = self._send(lambda: presses.pressed(button, game, again=again))
        self._refused = "" if done else button, self._now
        if done and shoots(button):
            self._shots[button] = game.flips.last_shot

    def _hold(self, button: str) -> None:
        if self.borrower:
            return
        if button == "undo":
            self._play(["goodbye"])
            self._power_off()
        elif not shoots(button):
            self._send(lambda: presses.held(button, self._device.game))
        elif button in self._shots:
            self._send(lambda: Correct(self._shots.pop(button), critical=True))

    def _send(self, wanted: Callable[[], Command | None]) -> bool:
        try:
            if command := wanted():
                self._device.do(command, panel=True)
            else:
                self._play(["done"])
        except (Refused, Trouble) as refusal:
            self._device.say(str(refusal))
            empty = isinstance(refusal, EmptyBowl)
            self._play(["empty" if empty else "fault" if isinstance(refusal, Trouble) else "refused"])
            return False
        return True

    def _show(self, snapshot: Snapshot) -> None:
        old, self._shown = self._shown, snapshot
        self.lights.mute = snapshot.settings.mute
        colour, mood = self._colour(), cues.mood(snapshot)
        beats = MOODS[mood].beats(colour) if mood else [Beat(colour, None, 4)]
        if cues.has_fault(snapshot) and not mood:  # between blinks the game goes on, so it shows through
            beats += [Beat(DARK, None, 0.3), *MOODS["fault"].beats(colour)]
        self._play(cues.signals(old, snapshot))
        self.lights.repeat(beats)

    def _play(self, names: list[str]) -> None:
        if names:
            self.lights.play([beat for name in names for beat in SIGNALS[name].beats(self._colour())])

    def _colour(self) -> Colour:
        """That of whoever owes the oldest flip, or else of the current archer."""
        state = self._shown.state
        archer = current_archer(state)
        owed = state[Owed].queue
        return COLOURS[colour_of(state, owed[0].character if owed else archer.id if archer else None)]
