"""What the table is waiting for: owed flips and open questions, oldest first."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from coinbowl.dish.commands import SET_UP_QUESTION
from coinbowl.dish.takers.chore import WHERE
from coinbowl.dish.takers.dice import dice_named
from coinbowl.dish.throws import SLOWEST
from coinbowl.dish.trays import Tray
from coinbowl.dish.verdicts import Verdict
from coinbowl.rules.landings import FACES, MaybeShots, ShareOut
from coinbowl.rules.owed import Owed, OwedFlip
from coinbowl.rules.play import GameCommand
from coinbowl.rules.questions import GM, Answer, Option, Question
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.roster import name_of
from coinbowl.rules.state import State, Value
from coinbowl.runtime.snapshot import Snapshot
from coinbowl.storage.history import Past
from coinbowl.views.secrets import sees_secrets
from coinbowl.views.words import listed
from coinbowl_vision.dice.kinds import usual_opposite


class Roll(Value):
    """Dice that have been rolled."""

    label: str
    dice: tuple[tuple[int, int], ...]  # the sides and the face of each
    hidden: bool = False


class AskedDie(Value):
    """One die of an open roll. A d3 that was thrown in the dish has the `sides` of a d6."""

    sides: int
    face: int | None
    thrown: bool
    landing: int | None = None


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
    landing: int | None = None  # the coin that it is about, by the id of its verdict
    can_withdraw: bool = False
    for_gm: bool = False
    binding: bool = False  # only the GM may cancel it
    slots: tuple[AskedDie, ...] = ()
    wanted: int | None = None  # the slot that a tap fills
    to_throw: int = 0  # the dice that the dish is waiting for
    wants: str = ""  # the same, in words
    to_confirm: bool = False
    opposite: tuple[int, ...] = ()  # what a new camera's first dice would be, from the other side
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
        made = rolls(pending.answers, gm=False)
        question = asked(waiting.id, pending.question, state).but(
            rolled=made[-1:],
            rolls_made=len(made),
            binding=pending.command.binding,
            landing=_pictured(snapshot, pending.command),
            hint=snapshot.notice.text if snapshot.notice and snapshot.notice.about == waiting.id else "",
        )
        if tray := next((tray for tray in snapshot.trays if tray.question == waiting.id), None):
            question = _with_tray(question, tray, snapshot)
        found.append((waiting.first_later_flip - 0.5, question))
        if isinstance(pending.command, ShareOut):
            shared.update(pending.command.flips)
    flips = (flip for flip in state[Owed].queue if flip.id not in shared)
    for _, run in groupby(flips, lambda f: (f.character, f.purpose, f.id in snapshot.unsure and f.id)):
        first, *rest = run
        found.append((first.id, _flip(first, 1 + len(rest), snapshot)))
    if snapshot.holding:
        found.append((-1, _about_set_up(snapshot)))
    return tuple(question for _, question in sorted(found, key=lambda pair: pair[0]))


def _about_set_up(snapshot: Snapshot) -> Asked:
    question = Asked(
        "choice", SET_UP_QUESTION, WHERE, None, hint="What has landed is counted once the table knows."
    )
    if snapshot.settings.mount is None:
        return question.but(options=(Option("above", "Above"), Option("below", "Below")))
    return question.but(prompt="Which face was up on the flip that ended the set-up?", options=FACES)


def _pictured(snapshot: Snapshot, command: GameCommand) -> int | None:
    one = command.landing if isinstance(command, MaybeShots) and command.handful == 1 else None
    return one if any(verdict.id == one for verdict in snapshot.verdicts) else None


def _with_tray(question: Asked, tray: Tray, snapshot: Snapshot) -> Asked:
    """The faces of a roll that is the GM's are shown to nobody until it is whole."""
    slots = (
        AskedDie(s.faces, s.shown and (0 if question.for_gm else s.shown), bool(s.thrown), s.landing)
        for s in tray.slots
    )
    to_throw = tray.to_throw if snapshot.roll_in_dish == tray.question else []
    first_roll = tray.to_confirm and not snapshot.dice_proved
    read = [slot for slot in tray.slots if first_roll and slot.thrown]
    rolls_before = len(snapshot.recent) and snapshot.recent[-1].number
    return question.but(
        slots=tuple(slots),
        wanted=tray.wanted,
        to_throw=len(to_throw),
        wants=dice_named(to_throw),
        to_confirm=tray.to_confirm,
        opposite=tuple(
            s.shown if s.kind == "d4" else usual_opposite(s.kind, s.shown) for s in read if s.kind and s.shown
        ),
        odd=(rolls_before + question.rolls_made) % 2 == 1,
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
    coin = snapshot.unsure.get(flip.id)
    return Asked(
        "flip",
        flip.id,
        prompt,
        name,
        owed=owed,
        unsure=unsure,
        hint=_hint(snapshot, coin) if coin else "",
        landing=coin.id if coin else None,
        can_withdraw=withdrawable,
    )


def _hint(snapshot: Snapshot, coin: Verdict) -> str:
    """The faces of its fellows tell a player which coin is meant."""
    fellows = (v for v in snapshot.verdicts if v.coin and abs(v.thing.at - coin.thing.at) <= SLOWEST)
    counted = Counter(str(verdict.result) for verdict in fellows if verdict.outcome == "counted")
    if faces := [f"{times} {face}" for face, times in sorted(counted.items())]:
        return f"Already counted from this throw: {listed(faces)}."
    if not (any(kind.heads for kind in snapshot.kinds) and any(kind.tails for kind in snapshot.kinds)):
        return "It is learning your coin, and asks until it has seen both faces."
    return ""
