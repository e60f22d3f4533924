"""Keeps the dish's memory true to the game, which any command may change."""

from collections.abc import Iterator
from dataclasses import replace

from coinbowl.dish.memory import LATE_COIN, Memory
from coinbowl.dish.moment import Moment
from coinbowl.dish.mount import Face
from coinbowl.dish.verdicts import Verdict
from coinbowl.rules.bowls import ShotChanged, keeper
from coinbowl.rules.landings import AboutCoins, CoinSeen
from coinbowl.rules.owed import Owed, Settled
from coinbowl.storage.history import Past


def results_in(past: Past) -> Iterator[tuple[int, Face]]:
    """Each flip that a step gave a result or a new result, with that result."""
    for fact in past.step.record.facts:
        if isinstance(fact, Settled | ShotChanged):
            old, new = keeper().shot(past.before, fact.flip), keeper().shot(past.after, fact.flip)
            result = fact.result if isinstance(fact, Settled) else old and new and new.result
            if result and not (old and old.result == result):
                yield fact.flip, result


def disowned_in(past: Past) -> Iterator[int]:
    """The flips of the shots that a step withdrew, or gave to another bowl."""
    for flip in {fact.flip for fact in past.step.record.facts if isinstance(fact, ShotChanged)}:
        old, new = keeper().shot(past.before, flip), keeper().shot(past.after, flip)
        if old and (new.bowl != old.bowl if new else past.after[Owed].next_id == past.before[Owed].next_id):
            yield flip


def after_step(memory: Memory, past: Past) -> Memory:
    """Each verdict that a player's answer or correction has changed."""
    step, facts = past.step.id, past.step.record.facts
    for flip in disowned_in(past):
        if verdict := memory.coin_of(flip):
            memory = memory.with_verdicts([_disowned(verdict, flip, past)])
    for seen in (fact for fact in facts if isinstance(fact, CoinSeen)):
        verdict = memory.verdict(seen.landing)
        if verdict and verdict.flip != seen.flip:
            asked = verdict.outcome == "asked"
            why = "The table asked, and a player said whose it was." if asked else "It was counted after all."
            answered = verdict.after(step, "counted", why)
            memory = memory.with_verdicts([replace(answered, flip=seen.flip)])
        elif verdict:
            memory = memory.with_verdicts([replace(verdict, step=step)])
    for flip, result in results_in(past):
        verdict = memory.coin_of(flip)
        if verdict and (verdict.outcome, verdict.result) != ("counted", result):
            read = verdict.coin and verdict.coin.result
            who = f"It was read as {read}, and a player" if read and read != result else "A player"
            said = verdict.after(step, "counted", f"{who} said that it was {result}.")
            memory = memory.with_verdicts([replace(said, said=result)])
    if _ends_shooting(past):
        memory = memory.with_verdicts(replace(v, closed_by=step) for v in memory.verdicts if not v.closed_by)
    return memory.with_verdicts(replace(v, step=step) for v in memory.verdicts if _rolled_in(past, v))


def _ends_shooting(past: Past) -> bool:
    """A search begins or a fight ends. One whose only shot is withdrawn has not ended: it never was."""
    if keeper().takes_shots(past.before, ()) and not keeper().takes_shots(past.after, ()):
        return past.before.in_combat
    withdrawn = any(isinstance(fact, ShotChanged) for fact in past.step.record.facts)
    return past.before.in_combat and not past.after.in_combat and not withdrawn


def _rolled_in(past: Past, verdict: Verdict) -> bool:
    used, answers = verdict.roll, past.step.record.answers
    if used is None or verdict.step is not None or verdict.outcome != "counted":
        return False
    return any((answer.question.prompt, answer.reply) == (used.prompt, used.faces) for answer in answers)


def _disowned(verdict: Verdict, flip: int, past: Past) -> Verdict:
    if (shot := keeper().shot(past.after, flip)) is None:
        passed = verdict.after(past.step.id, "passed", "A player said that it was no shot.")
        return replace(passed, flip=None, learnt_as=None)
    why = f"A player said that it was {keeper().whose(past.after, shot.bowl)}."
    return replace(verdict.after(past.step.id, verdict.outcome, why), learnt_as=None)


def before_undo(memory: Memory, past: Past) -> Memory:
    step = past.step.id
    memory = memory.with_verdicts(v.undone() for v in memory.verdicts if v.step == step)
    return memory.with_verdicts(replace(v, closed_by=None) for v in memory.verdicts if v.closed_by == step)


def caught_up(moment: Moment) -> Memory:
    """Without what the game no longer has: flips that were undone, and questions that are closed."""
    memory, owed = moment.memory, moment.state[Owed]
    queue, questions = {flip.id for flip in owed.queue}, {waiting.id for waiting in moment.waiting}
    open_about = {landing for _, asked in moment.asking(AboutCoins) for landing in asked.landings}
    open_about.update(thing.id for throw in memory.held for thing in throw.things)
    open_about.update(slot.thrown.id for tray in moment.trays for slot in tray.slots if slot.thrown)
    halves = (h for h in memory.halves if h.flip in queue or moment.now - h.at <= LATE_COIN)
    return memory.but(
        verdicts=tuple(_standing(verdict, moment, queue, open_about) for verdict in memory.verdicts),
        halves=tuple(half for half in halves if half.flip < owed.next_id),
        owed_since={flip.id: memory.owed_since.get(flip.id, moment.now) for flip in owed.queue},
        trays=tuple(tray for tray in memory.trays if tray.question in questions),
    )


def _standing(verdict: Verdict, moment: Moment, queue: set[int], open_about: set[int]) -> Verdict:
    if verdict.flip is not None:
        undone = verdict.flip >= moment.state[Owed].next_id
        taken_up = verdict.coin and verdict.coin.landing.coin.id not in moment.lying
        if undone or (verdict.outcome == "passed" and taken_up):
            why = verdict.why if verdict.outcome == "passed" else "It was undone."
            return replace(verdict, outcome="passed", why=why, flip=None)
        if verdict.outcome == "asked" and verdict.flip not in queue:
            return replace(verdict, outcome="counted", why="It was a shot that needed no face.")
    elif verdict.outcome == "passed" and verdict.coin and verdict.id in open_about:
        return replace(verdict, outcome="asked", why="The table asks about it again.")
    elif verdict.outcome == "asked" and verdict.id not in open_about:
        return replace(verdict, outcome="passed", why="The table asked, and it was not counted.", stray=False)
    return verdict
