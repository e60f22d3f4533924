"""The party's rest, which Objects of Care and Golden Fields share."""

from typing import Annotated

from msgspec import Meta

from coinbowl.rules.care.effects import is_spoiled, rest_party
from coinbowl.rules.care.wellbeing import RestCalled
from coinbowl.rules.clock import DAY, WATCH, TimePassed
from coinbowl.rules.golden_fields.kids import StaminaChanged, kids
from coinbowl.rules.house import HouseRules, require
from coinbowl.rules.play import GameCommand, Play


class CallRest(GameCommand, tag="call_rest"):
    """The whole party sleeps. A watch or more is a night's rest, which gives kids back their Stamina."""

    gm_only = True

    minutes: Annotated[int, Meta(ge=1, le=7 * DAY)] = WATCH

    def run(self, play: Play) -> None:
        with_kids = play[HouseRules].plays("golden_fields")
        if not with_kids:
            require(play, "care")
        sleepers = kids(play.state) if with_kids and self.minutes >= WATCH else []
        rested = [kid for kid in sleepers if not is_spoiled(play.state, kid.character, self.minutes)]
        play.record(RestCalled())
        if play[HouseRules].plays("care"):
            rest_party(play, self.minutes)
        else:
            play.record(TimePassed(self.minutes))
        for kid in rested:
            if kid.fate != "dead" and kid.stamina < kid.most_stamina:
                play.record(StaminaChanged(kid.character, kid.most_stamina))
