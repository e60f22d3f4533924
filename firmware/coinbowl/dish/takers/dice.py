"""Dice go to an open roll that wants their kind, or else they are a free roll."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from coinbowl.dish.free_rolls import RolledDie
from coinbowl.dish.memory import Memory
from coinbowl.dish.moment import Moment, Ruling
from coinbowl.dish.throws import ThrownDie, WholeThrow
from coinbowl.dish.trays import PERCENTILE, Slot, Tray, percent
from coinbowl.dish.verdicts import Verdict
from coinbowl.engine.commands import GiveAnswer
from coinbowl.rules.bowls import keeper
from coinbowl.rules.happenings import Happening, spoken
from coinbowl.rules.house import HouseRules
from coinbowl.rules.landings import Attack


def open_roll(moment: Moment, throw: WholeThrow) -> Ruling | None:
    """The oldest roll that wants any of these dice has them."""
    dice = [die for die in throw.dice if die.doubt != "nudge"]
    for tray in moment.trays_in_the_dish:
        wanted = Counter(tray.to_throw)
        fitting = [die for die in dice if die.die.kind in wanted]
        if Counter(die.die.kind for die in fitting if die.die.kind) - wanted:
            return _too_many(fitting, tray)
        filled, taken = _filled(tray, dice)
        if taken:
            return _taken(moment, filled.checked(unproved=moment.unproved), taken)
    for tray in moment.trays_just_asked:
        filled, taken = _filled(tray, dice)
        none_to_spare = sum(die.die.kind in tray.to_throw for die in dice) == len(tray.slots)
        if none_to_spare and filled.checked(unproved=moment.unproved).faces:
            return _taken(moment, filled, taken)
    return None


def _too_many(dice: Sequence[ThrownDie], tray: Tray) -> Ruling:
    say = f"{spoken(len(dice))} dice are too many: throw {spoken(len(tray.to_throw)).lower()} again."
    if len(set(tray.to_throw)) > 1:
        say = f"Those are too many of a kind: throw {dice_named(tray.to_throw)} again."
    verdicts = tuple(Verdict(die, "passed", say) for die in dice)
    return Ruling(verdicts, notice=Happening("refused", say), notice_about=tray.question)


def _filled(tray: Tray, dice: Sequence[ThrownDie]) -> tuple[Tray, list[ThrownDie]]:
    """A die whose kind could not be told takes a slot only if that can be no other die's."""
    left = list(dice)

    def take(kind: str | None) -> ThrownDie | None:
        if die := next((die for die in left if die.die.kind == kind), None):
            left.remove(die)
        return die

    for place, slot in enumerate(tray.slots):
        if slot.wants_throw and (die := take(slot.kind)):
            shown = _percent(die, take("d10")) if slot.sides == PERCENTILE else die.result
            tray = tray.with_slot(place, Slot(slot.sides, shown, die))
    if len(set(tray.to_throw)) == 1 and sum(die.die.kind is None for die in left) <= len(tray.to_throw):
        for place, slot in enumerate(tray.slots):
            if slot.wants_throw and (die := take(None)):
                tray = tray.with_slot(place, Slot(slot.sides, None, die))
    return tray, [die for die in dice if die not in left]


def _percent(tens: ThrownDie, units: ThrownDie | None) -> int | None:
    if units is None or tens.result is None or units.result is None or tens.guessed or units.guessed:
        return None
    return percent(tens.result, units.result)


def _taken(moment: Moment, tray: Tray, dice: Sequence[ThrownDie]) -> Ruling:
    read = ", ".join(spoken(die.result) for die in dice if die.result).capitalize()
    more = f"{spoken(len(tray.to_throw))} more" if tray.to_throw else ""
    data = {"dice": [{"die": die.die.kind or "unsure", "result": die.result or "unsure"} for die in dice]}
    says = [Happening("dice", " ".join(f"{words}." for words in (read, more) if words), data=data)]
    if any(slot.thrown and slot.shown is None for slot in tray.slots):
        says.append(Happening("unsure", "I can’t read every die: tap the one that is shown."))
    kept = keep(moment.memory, tray)
    return replace(kept, verdicts=tuple(_verdict(die, tray) for die in dice), says=(*says, *kept.says))


def _verdict(die: ThrownDie, tray: Tray) -> Verdict:
    if die.result is None:
        return Verdict(die, "asked", "Its number could not be read, so the table asked for it.", roll=tray)
    if tray.to_confirm or die.guessed or die.doubt:
        return Verdict(die, "asked", "The table asked whether it had read this roll rightly.", roll=tray)
    return Verdict(die, "counted", f"It went to the open roll: {tray.prompt}.", roll=tray)


def keep(memory: Memory, tray: Tray) -> Ruling:
    """Hold a tray's dice, and answer its roll if it has them all."""
    in_it = filter(None, (memory.verdict(slot.thrown.id) for slot in tray.slots if slot.thrown))
    memory = memory.with_verdicts(replace(verdict, roll=tray) for verdict in in_it)
    if faces := tray.faces:
        return Ruling(commands=(GiveAnswer(tray.question, faces),), memory=memory.without_tray(tray.question))
    asks = tray.to_confirm and not any(t.to_confirm for t in memory.trays if t.question == tray.question)
    says = (Happening("asked", "Did I read those right?"),) if asks else ()
    return Ruling(memory=memory.with_tray(tray), says=says)


def free_roll(moment: Moment, throw: WholeThrow) -> Ruling | None:
    """Also reads a d20 that came with a coin as that shot's attack."""
    if not throw.dice:
        return None
    if doubted := [die for die in throw.dice if die.doubt in ("nudge", "laid")]:
        why = "The camera did not see it thrown, and no roll was waiting for it."
        return Ruling(tuple(Verdict(die, "passed", why) for die in doubted))
    dice, notice = throw.dice, _wrong_kind(moment, throw.dice)
    attack = attack_of(moment, dice, len(throw.coins))
    rest = throw.with_coins(replace(coin, attack=attack) for coin in throw.coins if attack != "plain")
    if not moment.state[HouseRules].free_rolls:
        why = notice.say if notice else "No roll was open, and the house rule “Call every roll” is off."
        ruling = Ruling(tuple(Verdict(die, "passed", why) for die in dice))
    else:
        ruling = Ruling(tuple(map(_called, dice)), rolled=tuple(map(_rolled, dice)))
    verdicts = (
        _as_attack(v) if attack == "critical" and v.kind_read == "d20" else v for v in ruling.verdicts
    )
    about = moment.trays_in_the_dish[0].question if notice else None
    return replace(ruling, verdicts=tuple(verdicts), notice=notice, notice_about=about, throw=rest)


def attack_of(moment: Moment, dice: Sequence[ThrownDie], coins: int) -> Attack:
    """With several d20 or several coins, nothing says which goes with which."""
    critical, d20s = keeper().critical_roll(moment.state), [d for d in dice if d.die.kind in ("d20", None)]
    if critical is None or not coins or all(die.result not in (critical, None) for die in d20s):
        return "plain"
    sure = all(die.result == critical and not (die.guessed or die.doubt) for die in d20s)
    return "critical" if sure and len(d20s) >= coins else "unsure"


def _as_attack(verdict: Verdict) -> Verdict:
    return replace(verdict, outcome="counted", why="It came with a coin, as the attack: a critical hit.")


def _wrong_kind(moment: Moment, dice: Sequence[ThrownDie]) -> Happening | None:
    if not (trays := moment.trays_in_the_dish):
        return None
    kinds = [die.die.kind for die in dice if die.die.kind]
    thrown = f"That is {dice_named(kinds)}" if kinds else "I can’t tell which die that is"
    return Happening("notice", f"{thrown}, and the roll wants {dice_named(trays[0].to_throw)}.")


def _called(die: ThrownDie) -> Verdict:
    if die.result is None:
        return Verdict(die, "passed", "Its number could not be read, and nothing was waiting for it.")
    if die.doubt:
        return Verdict(die, "passed", "The camera did not see it thrown, so it was only shown.")
    if die.guessed:
        return Verdict(
            die, "passed", "The camera sees its underside, and does not yet know how it is numbered."
        )
    return Verdict(die, "counted", "Nothing was waiting for it, so it was called as a free roll.")


def _rolled(die: ThrownDie) -> RolledDie:
    result, guess = (None, die.result) if die.guessed or die.doubt else (die.result, None)
    return RolledDie(die.id, die.die.kind, result, guess)


def dice_named(kinds: Sequence[str]) -> str:
    """Such as “a d4 and a d8”, or “3 d6”."""
    return " and ".join(f"{many if many > 1 else 'a'} {kind}" for kind, many in Counter(kinds).items())
