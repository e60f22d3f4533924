"""Sentences for the quiver."""

from collections.abc import Iterator, Sequence

from coinbowl.rules.quiver import ammunition, bowl, claims, mending, perks, search, shots
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import Fact, State
from coinbowl.views.telling import Scene, recaps, tells
from coinbowl.views.words import count, listed

_GAINS = {
    "start": "{name} starts with {arrows}.",
    "bought": "{name} buys {arrows}.",
    "found": "{name} finds {arrows}.",
    "gift": "",  # the giver's sentence has said it
    "careful_eye": "{name}’s Careful Eye spots one more.",
    "one_last_shot": "One Last Shot: {name} adds a coin to the bowl.",
}


def _kinds(state: State, archer: int) -> dict[int, str]:
    return {other.id: other.name for other in state[bowl.Quivers][archer].others}


def _some(number: int, archer: int, kind: int, scene: Scene) -> str:
    """Nobody has said what the singular of a kind is."""
    if (name := _kinds(scene.after, archer).get(kind)) is None:
        return count(number, "arrow")
    return f"one of the {name}" if number == 1 else f"{number} {name}"


@tells(ammunition, claims)
def _tell_kinds(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case ammunition.AmmunitionRemoved():
            name = _kinds(scene.before, fact.character)[fact.ammunition]
            return f"{scene.name(fact.character)} no longer has {name}."
        case claims.CoinClaimed(claim=claim):
            kind = _kinds(scene.after, claim.character).get(claim.ammunition)
            what = f"{kind} " if kind else ""
            return f"The coin “{claim.coin}” now shoots {what}for {scene.name(claim.character)}."
    return None


@tells(bowl)
def _tell_bowl(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case bowl.ArrowsGained():
            arrows = _some(fact.count, fact.character, fact.ammunition, scene)
            return _GAINS[fact.how].format(name=scene.name(fact.character), arrows=arrows)
        case bowl.AmmunitionWritten() if fact.ammunition in _kinds(scene.before, fact.character):
            search = f", with a search of their own: {fact.search}" if fact.search else ""
            return f"{scene.name(fact.character)} now has {fact.name}{search}."
        case bowl.ArrowsGiven():
            whither = "away" if fact.to is None else f"to {scene.name(fact.to)}"
            arrows = _some(fact.count, fact.character, fact.ammunition, scene)
            return f"{scene.name(fact.character)} gives {arrows} {whither}."
        case bowl.QuiverAdjusted():
            places = f"{fact.bowl} in the bowl, {fact.kept} kept, {fact.lost} lost"
            return f"{scene.name(fact.character)}’s quiver is put right: {places}."
        case bowl.ArcherChosen():
            return f"The panel now shoots for {scene.name(fact.character)}."
    return None


@tells(mending, shots)
def _tell_shot(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case shots.ShotFired():
            what = f" {_some(1, fact.character, fact.ammunition, scene)}" if fact.ammunition else ""
            return f"{scene.name(fact.character)} shoots{what}."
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
        case shots.LastShotRevoked():
            return "The coin of One Last Shot goes back."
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
    fate = "" if fact.place == fact.source else f": the coin is {fact.place.replace('_', ' ')}"
    return f"{scene.name(fact.character)}’s shot was {what}{fate}."


@tells(search)
def _tell_search(fact: Fact, scene: Scene) -> str | None:
    match fact:
        case search.SearchBegun():
            return "The fight is over, and the search begins."
        case search.CoinsSearched(found=0):
            arrows = _some(fact.abandoned, fact.character, fact.ammunition, scene)
            return f"{scene.name(fact.character)} leaves {arrows} on the field."
        case search.CoinsSearched():
            rest = f", and leaves {fact.abandoned}" if fact.abandoned else ""
            arrows = _some(fact.found, fact.character, fact.ammunition, scene)
            return f"{scene.name(fact.character)} recovers {arrows}{rest}."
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


@recaps
def _recap(facts: Sequence[Fact], state: State) -> Iterator[str]:
    for fact in facts:
        if isinstance(fact, perks.PerkEarned) and fact.perk:
            yield f"{name_of(state, fact.character)} earned {perks.PERKS[fact.perk].name}."
