"""House rules: which systems a campaign plays, and the rulings that it has changed."""

from typing import TYPE_CHECKING, Annotated

import msgspec

from coinbowl.rules.fields import changes, label, patch_type
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Fact, Part, State, Value
from coinbowl.rules.system import Preset
from coinbowl.rules.systems import SYSTEMS, Joined, fields_of, joined

SYSTEM_NAMES = {system.name: system.title for system in SYSTEMS}
WITH_A_CAMERA = {"real_dice": True, "free_rolls": True}  # what setting one up turns on


class SharedRules(Part, Joined):
    """The house rules that belong to no one system."""

    real_dice: Annotated[
        bool, label("Roll real dice", "Throw them in the dish, or tap their faces. Off: the table rolls.")
    ] = False
    free_rolls: Annotated[
        bool, label("Call every roll", "Dice that nothing waits for are spoken, shown and listed.")
    ] = False
    solo: Annotated[
        bool, label("Play with no GM", "Even the GM’s key is not shown the animal, or an omen’s creature.")
    ] = False

    def plays(self, system: str) -> bool:
        return bool(getattr(self, system))


if TYPE_CHECKING:
    HouseRules = SharedRules
    HouseRulesPatch = Value
else:
    _switches = [(s.name, Annotated[bool, label(s.title, s.hint)], s.on_at_first) for s in SYSTEMS]
    _rules = [field for system in SYSTEMS for field in fields_of(system.rules)]
    HouseRules = msgspec.defstruct(
        "HouseRules", joined([*_switches, *_rules]), bases=(SharedRules,), module=__name__
    )
    HouseRulesPatch = patch_type(HouseRules)


class HouseRulesChanged(Fact, tag="house_rules_changed"):
    """The campaign has new house rules."""

    bookkeeping = True

    rules: HouseRulesPatch

    def apply(self, state: State) -> State:
        return state.change(HouseRules, **changes(self.rules))


class SetHouseRules(GameCommand, tag="set_house_rules"):
    """Change some house rules. Those left out stay as they are."""

    rules: HouseRulesPatch

    def run(self, play: Play) -> None:
        now = play[HouseRules]
        new = {name: value for name, value in changes(self.rules).items() if value != getattr(now, name)}
        if not new:
            raise Refused("The house rules are already like that.")
        play.record(HouseRulesChanged(HouseRulesPatch(**new)))


def rules_of(preset: Preset) -> dict[str, bool | int | str]:
    return dict.fromkeys(SYSTEM_NAMES, False) | dict(preset.rules)


def require(play: Play, system: str) -> None:
    if not play[HouseRules].plays(system):
        raise Refused(f"{SYSTEM_NAMES[system]} is off in this campaign: turn it on in the house rules.")
