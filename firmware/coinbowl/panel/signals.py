"""The panel's vocabulary. Each signal has a rhythm of its own, so that none rests on colour alone."""

from typing import NamedTuple

from coinbowl.panel.wiring import Colour

DARK: Colour = (0.0, 0.0, 0.0)
LIGHTS: dict[str, Colour] = {
    "green": (0.0, 1.0, 0.0),
    "red": (1.0, 0.0, 0.0),
    "yellow": (1.0, 0.7, 0.0),
    "white": (0.8, 0.8, 0.8),
}
# A rhythm is written in these marks: lit for a short or a long time, or dark for a pause.
SHORT, LONG, GAP, PAUSE = 0.09, 0.42, 0.09, 0.45


class Beat(NamedTuple):
    """One part of a signal: a colour and a tone, for a time."""

    colour: Colour
    hertz: int | None
    seconds: float


class Signal(NamedTuple):
    meaning: str
    light: str  # a key of LIGHTS, or "archer" for the archer's own colour
    rhythm: str  # "." short, "-" long, " " a pause
    hertz: tuple[int, ...] = ()  # one note for each mark, the last repeated

    def beats(self, archer: Colour) -> list[Beat]:
        colour, notes = LIGHTS.get(self.light, archer), list(self.hertz)
        beats = []
        for mark in self.rhythm:
            if mark == " ":
                beats.append(Beat(DARK, None, PAUSE))
            else:
                note = notes.pop(0) if len(notes) > 1 else next(iter(notes), None)
                beats += [Beat(colour, note, SHORT if mark == "." else LONG), Beat(DARK, None, GAP)]
        return beats


# Played once, when something happens.
SIGNALS = {
    "done": Signal("Done", "archer", ".", (1568,)),
    "heads": Signal("Heads: the coin is kept", "green", "..", (2093, 3136)),
    "tails": Signal("Tails: the coin is lost", "red", "-", (659,)),
    "unsure": Signal("Unsure: press HEADS or TAILS", "yellow", ".-", (1319, 1760)),
    "low": Signal("The bowl is low", "yellow", " . .", (880,)),
    "empty": Signal("The bowl is empty", "red", "---", (784, 659, 523)),
    "refused": Signal("Refused: the phone says why", "red", "...", (494,)),
    "undone": Signal("Undone", "white", "-.", (1568, 1047)),
    "perk": Signal("A perk is earned", "white", "....-", (1047, 1319, 1568, 2093)),
    "unaware": Signal("Hunt: prey, unaware", "green", "...-", (1319, 1568, 2093, 2637)),
    "fresh": Signal("Hunt: a fresh trail", "green", "..-", (1319, 1568, 2093)),
    "trail": Signal("Hunt: a trail", "green", ".-.", (1319, 1568)),
    "old": Signal("Hunt: an old trail", "yellow", "- .", (988, 784)),
    "encounter": Signal("An encounter", "red", "-.-", (587, 831, 587)),
    "ambush": Signal("Hunt: an ambush", "red", "-.-.-", (587, 831, 587, 831, 587)),
    "sign": Signal("Stalk: a sign of the animal", "white", ". -", (1175, 1568)),
    "nothing": Signal("Stalk: nothing", "white", "- -", (698,)),
    "seen": Signal("Stalk: the animal is seen", "green", ".--", (1568, 2093)),
    "in_range": Signal("Stalk: it is in range", "green", ".-.-", (1568, 2637, 1568, 2637)),
    "fled": Signal("Stalk: it has fled", "yellow", "-...", (2093, 1760, 1397, 1047)),
    "down": Signal("Stalk: it is down", "green", "..--", (1047, 1319, 1568, 2093)),
    "fault": Signal("A fault: the phone says what", "red", ".....", (587,)),
    "goodbye": Signal("Shutting down", "white", "- - -", (1568, 1047, 784)),
}

# Repeated in silence, for as long as they are true. With none of them, the archer's colour is steady.
MOODS = {
    "flip": Signal("Flip now", "archer", ". "),
    "overdue": Signal("Still waiting for a flip", "archer", "...... "),
    "unsure": Signal("Unsure: press HEADS or TAILS", "yellow", ".- "),
    "question": Signal("A question: HEADS is yes, TAILS is no", "white", "-- "),
    "crowded": Signal("Clear the floor", "yellow", "-..  "),
    "fault": Signal("A fault: the phone says what", "red", ".....  "),
}
