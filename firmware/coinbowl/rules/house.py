"""House rules: which systems a campaign plays, and the rulings that it has changed."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from coinbowl.rules.fields import changes, label, patch_type
from coinbowl.rules.play import GameCommand, Play
from coinbowl.rules.questions import Refused
from coinbowl.rules.state import Fact, Part, State, Value

System = Literal["quiver", "hunt", "stalk", "load", "care", "golden_fields"]
SYSTEM_NAMES: dict[System, str] = {
    "quiver": "The quiver",
    "hunt": "The hunt",
    "stalk": "The stalk",
    "load": "Load",
    "care": "Objects of Care",
    "golden_fields": "Golden Fields",
}
Method = Literal["all", "reflip", "minutes", "d20", "check"]
Deal = Literal["reroll", "lower_of_two", "minus_four"]
Point = Literal["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]


class HouseRules(Part):
    quiver: Annotated[bool, label("The quiver", "Arrows are coins in a bowl.")] = True
    hunt: Annotated[bool, label("The hunt", "The party hunts on a pool of d6.")] = True
    stalk: Annotated[bool, label("The stalk", "One hunter tracks an animal over a hex map.")] = False
    load: Annotated[bool, label("Load", "Packs, slots and encumbrance.")] = False
    care: Annotated[bool, label("Objects of Care", "Twenty comforts, stress and time.")] = False
    golden_fields: Annotated[bool, label("Golden Fields", "Kids outwit monsters.")] = False
    real_dice: Annotated[bool, label("Roll real dice", "Type the results in. Off: the table rolls.")] = False

    search: Annotated[Method, label("Search", "How kept coins come back.", systems="quiver")] = "all"
    check_die: Annotated[
        Literal[2, 3, 4, 6, 8, 10, 12, 20], label("Die after a failed search check", systems="quiver")
    ] = 6
    perks: Annotated[bool, label("Perks", "Recovered arrows earn perks.", systems="quiver")] = False
    lucky_minutes: Annotated[
        int, Meta(ge=0, le=360), label("Minutes for each further lucky flip", systems="quiver")
    ] = 10
    low_bowl: Annotated[int, Meta(ge=0, le=50), label("Warn at this many arrows", systems="quiver")] = 3
    hands_free: Annotated[
        bool, label("Hands-free", "Every landing is a shot by the current archer.", systems="quiver")
    ] = False

    marks_lapse: Annotated[
        bool, label("Marks lapse", "A Hunter’s Mark ends after a day unpursued.", systems="hunt")
    ] = False

    wheel_start: Annotated[Point, label("A d8 of 1 points", systems="stalk")] = "north"
    wheel_clockwise: Annotated[bool, label("The d8 runs clockwise", systems="stalk")] = True
    creep_reported: Annotated[
        bool, label("Report creeping", "Use your own game’s check, not a d20.", systems="stalk")
    ] = False
    aims: Annotated[int, Meta(ge=0, le=99), label("Times a hunter may aim in a stalk", systems="stalk")] = 1

    care_heals_hp: Annotated[
        bool, label("No stress or Severity", "Each point removed heals 1d6 HP instead.", systems="care")
    ] = False

    deal: Annotated[Deal, label("Sam Slick’s deal", systems="golden_fields")] = "reroll"
    harmless_stuns: Annotated[bool, label("Stuns deal no damage", systems="golden_fields")] = False

    def plays(self, system: System) -> bool:
        return bool(getattr(self, system))


if TYPE_CHECKING:
    HouseRulesPatch = Value
else:
    HouseRulesPatch = patch_type(HouseRules)


class HouseRulesChanged(Fact, tag="house_rules_changed"):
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


def require(play: Play, system: System) -> None:
    if not play[HouseRules].plays(system):
        raise Refused(f"{SYSTEM_NAMES[system]} is off in this campaign: turn it on in the house rules.")
