"""Takes a builder through each button and each light."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from coinbowl.doctor.bench import Hands
from coinbowl.doctor.cures import BUTTON_WIRES
from coinbowl.doctor.findings import Finding
from coinbowl.doctor.status import Status

# In seconds.
GLANCE = 0.1
HANDS_OFF = 3
PATIENCE = 10
ECHO = 0.6  # a second press this soon after the first is the contact's, not the builder's

_LED = (
    "Check that colour's wire and resistor, and that the light is common-cathode, with its longest leg to −."
)
OUTPUTS = {  # what to look for, and the cure if it is not there
    "red": ("Did the light turn red?", _LED),
    "green": ("Did the light turn green?", _LED),
    "blue": ("Did the light turn blue?", _LED),
    "buzzer": ("Did the buzzer sound one clear note?", "Check its wires, and that it is a passive piezo."),
    "ring": (
        "With your hand in the dish, did the camera's light on it go dark and come back?",
        "Check which way the MOSFET faces, and that the ring's + wire goes to 5 V and its − to the drain.",
    ),
}


@dataclass(frozen=True)
class Walk:
    """The doctor's guided check of the parts, with someone at the bench to answer."""

    bench: Hands
    say: Callable[[str], object]
    ask: Callable[[str], bool | None]  # None to see it again
    sleep: Callable[[float], object]

    def findings(self) -> Iterator[Finding]:
        status = self.bench.status()
        if not status.buttons:
            yield Finding("walk", "note", "There is no panel to walk through.")
            return
        self.say("Touch nothing for a moment. Until the buttons are done, no press reaches the game.")
        for button in sorted(set(self._listen(HANDS_OFF))):
            yield Finding(button.upper(), "fault", "It pressed itself.", BUTTON_WIRES)
        for button in status.buttons:
            yield self._button(button)
        for output in status.outputs:
            yield self._output(output, status)

    def _listen(self, seconds: float, *, until_pressed: bool = False) -> list[str]:
        heard: list[str] = []
        for _ in range(round(seconds / GLANCE)):
            heard += self.bench.presses()
            if heard and until_pressed:
                break
            self.sleep(GLANCE)
        return heard

    def _button(self, button: str) -> Finding:
        name = button.upper()
        self.say(f"Tap {name} once, or wait {PATIENCE} seconds if you have none.")
        heard = self._listen(PATIENCE, until_pressed=True)
        if not heard:
            cure = "If it is fitted, check that one wire is on its pin and the other on a ground pin."
            return Finding(name, "fault" if button == "shoot" else "note", "No press came.", cure)
        heard += self._listen(ECHO)
        if others := " and ".join(sorted({other.upper() for other in heard} - {name})):
            cure = f"Its wire is on the pin of {others}, or touches it: see docs/wiring.md."
            return Finding(name, "fault", f"That was heard as {others}.", cure)
        if len(heard) > 1:
            return Finding(name, "fault", f"One tap was heard {len(heard)} times.", BUTTON_WIRES)
        return Finding(name, "good", "One tap, one press.")

    def _output(self, output: str, status: Status) -> Finding:
        if output == "buzzer" and status.mute:
            return Finding(output, "note", "It is muted.", "Unmute it on the phone's Camera page.")
        question, cure = OUTPUTS[output]
        seen = None
        while seen is None:
            self.bench.show(output)
            seen = self.ask(question)
        if seen:
            return Finding(output, "good", "It works.")
        return Finding(output, "fault", "It did not work, or is not fitted.", cure)
