"""What the table is waiting for: owed flips and open questions, oldest first."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from coinbowl.dish.rolls import Tray
from coinbowl.rules.owed import Owed, OwedFlip, ShareOut
from coinbowl.rules.questions import GM, Answer, Option, Question
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.mending import WhoseShot
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import State, Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.history import Past
from coinbowl.views.secrets import sees_secrets
from coinbowl.views.words import listed


class Roll(Value):
    """Dice that have been rolled."""

    label: str
    dice: tuple[tuple[int, int], ...]  # the sides and the face of each
    hidden: bool = False


class Slot(Value):
    """One die of an open roll. `sides` is 6 for any that was thrown in the dish."""

    sides: int
    face: int | None
    thrown: bool


class Asked(Value):
    """`id` is a flip's id for the `flip` command, or else a question's id for `answer`."""

    kind: Literal["flip", "roll", "choice", "amount"]
    id: int
    prompt: str
    character: str | None
    dice: tuple[int, ...] = ()
    options: tuple[Option, ...] = ()
    low: int = 0
    high: int = 0
    default: int | str | None = None
    rolled: tuple[Roll, ...] = ()
    owed: int = 0
    unsure: bool = False
    hint: str = ""
    pictured: bool = False  # the camera's last picture is of its coin
    can_withdraw: bool = False
    for_gm: bool = False
    slots: tuple[Slot, ...] = ()
    wanted: int | None = None  # the slot that a tap fills
    to_throw: int = 0  # the dice that the dish is waiting for
    to_confirm: bool = False
    odd: bool = False  # every other roll is, so that two in a row can look different
    rolls_made: int = 0  # by its command so far, that everyone saw


def rolls(answers: Iterable[Answer], gm: bool) -> tuple[Roll, ...]:
    every = (
        Roll(q.prompt, tuple(zip(q.dice, answer.reply, strict=True)), q.hidden or q.character == GM)
        for answer in answers
        if isinstance(answer.reply, tuple) and (q := answer.question)
    )
    return tuple(roll for roll in every if gm or not roll.hidden)


def rolls_of(past: Past, gm: bool) -> tuple[Roll, ...]:
    return rolls(past.step.record.answers, sees_secrets(past.after, gm))


def asked(number: int, q: Question, state: State) -> Asked:
    for_gm = q.character == GM
    name = None if q.character is None or for_gm else name_of(state, q.character)
    return Asked(q.kind, number, q.prompt, name, q.dice, q.options, q.low, q.high, q.default, for_gm=for_gm)


def open_questions(snapshot: Snapshot) -> tuple[Asked, ...]:
    """A run of flips that one character owes for one purpose counts as one question."""
    state, found = snapshot.state, []
    shared: set[int] = set()
    for waiting in snapshot.waiting:
        pending = waiting.pending
        made, landing = rolls(pending.answers, gm=False), snapshot.last_landing
        question = asked(waiting.id, pending.question, state).but(
            rolled=made[-1:],
            rolls_made=len(made),
            pictured=isinstance(pending.command, WhoseShot)
            and landing is not None
            and landing.coin == pending.command.landing,
        )
        if tray := next((tray for tray in snapshot.trays if tray.question == waiting.id), None):
            question = _with_tray(question, tray, in_dish=snapshot.roll_in_dish == waiting.id)
        found.append((waiting.first_later_flip - 0.5, question))
        if isinstance(pending.command, ShareOut):
            shared.update(pending.command.flips)
    flips = (flip for flip in state[Owed].queue if flip.id not in shared)
    for _, run in groupby(flips, lambda f: (f.character, f.purpose, f.id in snapshot.unsure and f.id)):
        first, *rest = run
        found.append((first.id, _flip(first, 1 + len(rest), snapshot)))
    return tuple(question for _, question in sorted(found, key=lambda pair: pair[0]))


def _with_tray(question: Asked, tray: Tray, *, in_dish: bool) -> Asked:
    """The faces of a roll that is the GM's are shown to nobody until it is whole."""
    slots = (
        Slot(6 if s.thrown else s.sides, s.shown and (0 if question.for_gm else s.shown), s.thrown)
        for s in tray.slots
    )
    to_throw = sum(slot.wants_throw for slot in tray.slots) * in_dish
    return question.but(
        slots=tuple(slots),
        wanted=tray.wanted,
        to_throw=to_throw,
        to_confirm=tray.to_confirm,
        odd=tray.number % 2 == 1,
    )


def _flip(flip: OwedFlip, owed: int, snapshot: Snapshot) -> Asked:
    name, unsure = name_of(snapshot.state, flip.character), flip.id in snapshot.unsure
    shot = snapshot.state[Combat].shot(flip.id)
    coins = f"{owed} coins" if owed > 1 else "a coin"
    prompt = {
        "shot": f"{name}, flip {coins}.",
        "search": f"{name} searches: flip {f'{owed} kept coins' if owed > 1 else 'a kept coin'}.",
        "lucky": f"{name}, flip the lucky coin by itself.",
    }.get(flip.purpose, f"{name}, flip {coins} for the {flip.purpose}.")
    if unsure:
        prompt = f"{name}, which face is up? The camera is not sure."
    elif shot and shot.second_flip:
        prompt = f"{name}, the arrow is still usable: flip it again."
    elif snapshot.overdue:
        prompt = f"Still waiting. {prompt}"
    withdrawable = shot is not None and shot.withdrawable
    pictured = unsure and snapshot.last_landing is not None and snapshot.last_landing.flip == flip.id
    return Asked(
        "flip",
        flip.id,
        prompt,
        name,
        owed=owed,
        unsure=unsure,
        hint=_hint(snapshot) if unsure else "",
        pictured=pictured,
        can_withdraw=withdrawable,
    )


def _hint(snapshot: Snapshot) -> str:
    if faces := [f"{times} {face}" for face, times in sorted(Counter(snapshot.counted).items())]:
        return f"Already counted from this throw: {listed(faces)}."
    if not any(kind.heads and kind.tails for kind in snapshot.kinds):
        return "It is learning your coin, and asks until it has seen both faces."
    return ""
