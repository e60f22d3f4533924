"""A tap on SHOOT or on a face, beside the coins that have just landed. One shot spends one arrow."""

from dataclasses import replace

from coinbowl.dish.memory import PRESS_AFTER_FLIP, HalfShot, Lately
from coinbowl.dish.moment import Moment, Ruling
from coinbowl.dish.takers.claim import overrule
from coinbowl.dish.takers.leftovers import second_coin
from coinbowl.dish.takers.owed_flip import give
from coinbowl.dish.verdicts import Verdict
from coinbowl.engine.commands import Cancel
from coinbowl.rules.bowls import Bowl, ShotCommand, keeper
from coinbowl.rules.landings import ChooseCoin, Landed, MaybeShots, ShareOut
from coinbowl.rules.owed import Flip, Owed
from coinbowl.rules.play import GameCommand
from coinbowl.rules.questions import Refused


def same_shot(moment: Moment, press: ShotCommand) -> tuple[int, Ruling] | None:
    """The shot that a coin has just made, if this press is its own. What a tap names outranks a claim."""
    state, memory = moment.state, moment.memory
    made = [half for half in memory.halves if half.by == "coin" and moment.now - half.at <= PRESS_AFTER_FLIP]
    shots = [(half, shot) for half in made if (shot := keeper().shot(state, half.flip))]
    if not shots:
        return None
    meant = keeper().bowl_named(state, press.character, press.ammunition)
    for half, shot in sorted(
        shots, key=lambda pair: (pair[1].bowl != meant, pair[1].bowl.character != meant.character)
    ):
        bowl: Bowl = meant
        if shot.bowl.character == meant.character:
            bowl = shot.bowl if press.ammunition is None else meant
        elif press.character is None and press.ammunition is None:
            bowl, memory = shot.bowl, overrule(moment, memory, meant.character)
        elif half.names_archer:
            continue
        moved = (keeper().reassign(state, shot.flip, bowl),) if bowl != shot.bowl and shot.movable else ()
        return shot.flip, Ruling(commands=moved, memory=memory.matched(shot.flip))
    return None


def marks(press: ShotCommand, flip: int) -> Ruling:
    """What a press says of a shot that its coin has already made."""
    if not (press.critical or press.minimum_damage):
        return Ruling()
    said = {"critical": press.critical or None, "minimum_damage": press.minimum_damage or None}
    return Ruling(commands=(keeper().correct(flip, None, **said),))


def new_shot(moment: Moment, press: ShotCommand) -> tuple[int, Ruling]:
    flip = moment.state[Owed].next_id
    half = HalfShot(flip, moment.now, "press", press.character is not None, press.ammunition is not None)
    return flip, Ruling(commands=(press,), memory=moment.memory.with_half(half))


def coin_before_press(moment: Moment, flip: int) -> Ruling | None:
    """Give a new shot the coin that landed a moment ago, and had none."""
    lately = (v for v in moment.memory.verdicts if v.stray and moment.now - v.thing.at <= PRESS_AFTER_FLIP)
    if (shot := keeper().shot(moment.state, flip)) is None:
        return None
    coins = ((verdict.coin, moment.owner(verdict.coin)) for verdict in lately if verdict.coin)
    strays = [coin for coin, owner in coins if owner is None or owner.character == shot.bowl.character]
    if not strays:
        return None
    # Neither whose it is nor which of two counts is a question any longer.
    needless = [n for n, asked in moment.asking(MaybeShots) if asked.landings == (strays[0].id,)]
    needless += [n for n, _ in moment.asking(ChooseCoin)]
    given = give(moment, strays[0], flip)
    memory = (
        (given.memory or moment.memory).but(paired=Lately(flip, moment.now)).with_verdicts(given.verdicts)
    )
    still_open = tuple(waiting for waiting in moment.waiting if waiting.id not in needless)
    second = second_coin(replace(moment, waiting=still_open), memory, strays[-1]) if strays[1:] else Ruling()
    commands = (*map(Cancel, needless), *given.commands, *second.commands)
    return Ruling(commands=commands, memory=second.memory or memory)


def face(moment: Moment, command: Flip, *, panel: bool) -> Ruling:
    """A player's word settles a flip. The panel cannot say whose it is, so the table may ask."""
    if panel and not moment.unsure and moment.overtaken:
        return Ruling(commands=(ShareOut((Landed(command.result),), tuple(flip.id for flip in moment.free)),))
    flip, memory = moment.state[Owed].find(command.flip), moment.memory
    commands = (command.but(flip=flip.id),)
    if memory.coin_of(flip.id):
        return Ruling(commands=commands)
    for throw in memory.held:
        for coin in throw.coins:
            if (owner := moment.owner(coin)) is None or owner.character == flip.character:
                held = tuple(one.without([coin]) for one in memory.held)
                verdict = Verdict(coin, "passed", "Its face was pressed while it waited.", throw=throw.id)
                return Ruling((verdict,), commands, memory.but(held=held))
    return Ruling(commands=commands, memory=memory.but(named=Lately(flip.character, moment.now)))


def check_no_shot_is_in_doubt(moment: Moment, command: GameCommand) -> None:
    """Answered after the search, such a shot would open a combat of its own."""
    if keeper().ends_combat(command) and moment.asking(MaybeShots):
        raise Refused("A coin may have been a shot: answer that question first.")
