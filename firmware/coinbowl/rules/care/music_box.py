"""The music box's coin, which is flipped in the real dish."""

from coinbowl.rules.care.effects import TriggerEffect
from coinbowl.rules.care.patient import Patient
from coinbowl.rules.care.wellbeing import Kind
from coinbowl.rules.house import HouseRules
from coinbowl.rules.owed import OwedFlip, Result, Settled, owe, release
from coinbowl.rules.play import Play
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Fact, State


class MusicFlipOwed(Fact, tag="music_flip_owed"):
    """The music box has been played, and waits for a coin."""

    character: int

    def apply(self, state: State) -> State:
        return owe(state, MusicFlip, self.character)


class MusicFlipped(Settled, tag="music_flipped"):
    """The music box's coin has landed."""

    def apply(self, state: State) -> State:
        return release(state, self.flip)


class MusicFlip(OwedFlip):
    purpose = "music box"

    def settle(self, play: Play, result: Result, lucky: bool) -> None:
        # The tune's dice come after the flip, so that waiting for real ones does not hold up the queue.
        play.record(MusicFlipped(self.id, self.character, result))
        if play[HouseRules].plays("care"):
            listener = Patient(play, name_of(play.state, self.character))
            tune: Kind = "sweet_tune" if result == "heads" else "sour_tune"
            listener.begin(tune)
            play.then(TriggerEffect(listener.name, tune))
