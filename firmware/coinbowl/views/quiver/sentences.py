"""Sentences for the quiver."""

from coinbowl.rules.quiver import bowl, perks, search, shots
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.state import Fact
from coinbowl.views.telling import Scene, tells
from coinbowl.views.words import count, listed

_GAINS = {
    "start": "{name} starts with {arrows}.",
    "bought": "{name} buys {arrows}.",
    "found": "{name} finds {arrows}.",
    "gift": "",  # the giver's sentence has said it
    "careful_eye": "{name}’s Careful Eye spots one more.",
    "one_last_shot": "One Last Shot: {name} adds a coin to the bowl.",
}


@tells(bowl)
def _tell_bowl(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case bowl.ArrowsGained():
            return _GAINS[fact.how].format(name=scene.name(fact.character), arrows=count(fact.count, "arrow"))
        case bowl.ArrowsGiven():
            whither = "away" if fact.to is None else f"to {scene.name(fact.to)}"
            return f"{scene.name(fact.character)} gives {count(fact.count, 'arrow')} {whither}."
        case bowl.QuiverAdjusted():
            places = f"{fact.bowl} in the bowl, {fact.kept} kept, {fact.lost} lost"
            return f"{scene.name(fact.character)}’s quiver is put right: {places}."
        case bowl.ArcherChosen():
            return f"The panel now shoots for {scene.name(fact.character)}."
    return None


@tells(shots)
def _tell_shot(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case shots.ShotFired():
            return f"{scene.name(fact.character)} shoots."
        case shots.CoinKept(lucky=True):
            return f"{fact.result.capitalize()}, on the lucky coin: {scene.name(fact.character)} keeps it."
        case shots.CoinKept():
            return f"Heads: {scene.name(fact.character)}’s arrow can be found."
        case shots.CoinLost():
            return f"Tails: {scene.name(fact.character)}’s arrow is lost."
        case shots.ShotCorrected():
            return _tell_correction(fact, scene)
        case shots.SecondFlipOwed():
            return f"Still Usable: {scene.name(fact.character)} flips it again."
        case shots.ShotWithdrawn():
            return f"{scene.name(fact.character)} did not shoot after all."
    return None


def _tell_correction(fact: shots.ShotCorrected, scene: Scene) -> str:
    marks = [
        fact.result or "",
        "the lucky coin" * fact.lucky,
        "a critical hit" * fact.critical,
        "minimum damage" * fact.minimum_damage,
    ]
    what = listed([mark for mark in marks if mark]) or "an ordinary one"
    fate = "" if fact.place == fact.source else f": the coin is {fact.place}"
    return f"{scene.name(fact.character)}’s shot was {what}{fate}."


@tells(search)
def _tell_search(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case search.SearchBegun():
            return "The fight is over, and the search begins."
        case search.CoinsSearched(found=0):
            return f"{scene.name(fact.character)} leaves {count(fact.abandoned, 'arrow')} on the field."
        case search.CoinsSearched():
            rest = f", and misses {fact.abandoned}" if fact.abandoned else ""
            return f"{scene.name(fact.character)} recovers {count(fact.found, 'arrow')}{rest}."
        case search.ReflipsOwed():
            return f"{scene.name(fact.character)} has {count(fact.count, 'kept coin')} to flip again."
        case search.CoinReflipped(result="heads"):
            return f"Heads: {scene.name(fact.character)} recovers an arrow."
        case search.CoinReflipped():
            return f"Tails: one of {scene.name(fact.character)}’s arrows stays lost."
        case search.LuckyFlipOwed():
            return f"{scene.name(fact.character)} looks for the lucky arrow."
        case search.LuckyCoinFlipped(result="heads"):
            return f"Heads: {scene.name(fact.character)} finds the lucky arrow."
        case search.LuckyCoinFlipped():
            return f"Tails: {scene.name(fact.character)}’s lucky arrow is not found yet."
        case search.LuckyCoinGivenUp():
            return f"{scene.name(fact.character)} gives the lucky arrow up."
        case search.CombatClosed(fled=True):
            return "The party leaves the field with no search."
        case search.CombatClosed() if scene.before[Combat].searching:
            return "The search is over."
    return None


@tells(perks)
def _tell_perk(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case perks.PerkEarned(lucky_back=True):
            return f"{scene.name(fact.character)} takes the lucky coin back."
        case perks.PerkEarned() if fact.perk:
            perk = perks.PERKS[fact.perk]
            return f"{scene.name(fact.character)} earns {perk.name}. {perk.effect}"
        case perks.ArrowCrafted():
            return f"Combat Craft: {scene.name(fact.character)} puts a kept coin back in the bowl."
        case perks.TurnEnded():
            return f"{scene.name(fact.character)}’s turn ends."
    return None
