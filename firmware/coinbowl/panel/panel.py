"""The panel as a whole: presses become commands, and snapshots become light and sound."""

from collections.abc import Callable

from coinbowl.dish.commands import Press
from coinbowl.panel import cues
from coinbowl.panel.gestures import Gestures
from coinbowl.panel.lights import Lights
from coinbowl.panel.signals import DARK, MOODS, SIGNALS, Beat
from coinbowl.panel.wiring import Colour, Wiring
from coinbowl.rules.owed import Owed
from coinbowl.rules.questions import Refused
from coinbowl.rules.quiver.bowl import current_archer
from coinbowl.rules.quiver.colours import COLOURS, colour_of
from coinbowl.runtime.device import Device
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.runtime.writer import Writer
from coinbowl.storage.trouble import Trouble

NO_LIGHTS = "The light and the buzzer cannot be set. The table keeps trying."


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
        down = [name for name, button in wiring.buttons.items() if button.is_pressed]
        self._gestures = Gestures(down, now, self._press, self._hold)
        wiring.listen(lambda button, closed: writer.post(lambda: self._edge(button, closed)))
        device.every_tick(self._tick)
        device.listen(self._show)
        self._show(device.snapshot)

    def _edge(self, button: str, closed: bool) -> None:
        self.when_touched()
        self._gestures.edge(button, closed, self._now)

    def _tick(self, now: float) -> None:
        self._now = now
        self._gestures.tick(now)
        broken = " and ".join(f"{button.upper()} {fault}" for button, fault in self._gestures.faults.items())
        ignored = f"{broken}, so the table ignores it: check the button’s wires."
        self._device.set_fault("buttons", ignored if broken else None)
        self._device.set_fault("lights", NO_LIGHTS if self.lights.broken else None)

    def _press(self, button: str) -> None:
        if self.borrower:
            self.borrower(button)
        else:
            self._send(Press(button))

    def _hold(self, button: str) -> None:
        if self.borrower:
            return
        if button == "undo":
            self._play(["goodbye"])
            self._power_off()
        else:
            self._send(Press(button, held=True))

    def _send(self, press: Press) -> None:
        try:
            self._device.do(press)
        except Trouble as trouble:
            self._device.say(str(trouble), "fault")
        except Refused:
            pass  # it is in the feed, which the lights follow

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
