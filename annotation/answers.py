"""What a person can do with a task: answer, change the answer, undo it, or skip."""

from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from enum import StrEnum

from annotation import pay
from annotation.models import NO, YES, Desk, Judgement, Task
from annotation.outcomes import settle, settle_after_answer
from studies.errors import Refused
from studies.models import Stage, Study

WORDS: dict[str, dict[str, int]] = {
    Stage.SCREENING: {"yes": YES, "no": NO},
    Stage.REVIEW: {"keep": YES, "flag": NO},
}


class Verb(StrEnum):
    ANSWER = "answer"
    UNDO = "undo"
    SKIP = "skip"


class Result(StrEnum):
    SAVED = "saved"
    REPEATED = "repeated"
    """That turn had been taken, by a retry or in another tab; the first one stands."""
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Action:
    task: int
    turn: int
    """The task's turn as the sender saw it, which makes sending it twice harmless."""
    verb: Verb = Verb.ANSWER
    value: object = None
    note: str = ""
    milliseconds: int | None = None


def stored_value(stage: str, value: object) -> int:
    """Ratings become whole tenths. Nothing is rounded or clipped."""
    if stage in WORDS:
        if not isinstance(value, str) or value not in WORDS[stage]:
            raise Refused(f"The answer must be {' or '.join(WORDS[stage])}, not {value!r:.40}.")
        return WORDS[stage][value]
    try:
        score = Decimal(str(value))
        if abs(score) <= 1 and score == round(score, 1):
            return int(score * 10)
    except (InvalidOperation, ArithmeticError):
        pass
    raise Refused(f"A rating is a number from -1 to 1 in steps of 0.1, not {value!r:.40}.")


def apply(study: Study, desk: Desk, action: Action) -> Result:
    """Needs the study's lock. The caller saves the desk."""
    value = stored_value(desk.stage, action.value) if action.verb == Verb.ANSWER else None
    if action.verb == Verb.SKIP and desk.stage != Stage.RATING:
        raise Refused("Only ratings can be skipped.")
    try:
        task = Task.objects.select_related("term").get(pk=action.task, desk=desk)
    except Task.DoesNotExist:
        return Result.UNKNOWN
    if action.turn < task.turn:
        return Result.REPEATED
    if action.turn > task.turn:
        return Result.UNKNOWN

    was_held = task.state == Task.State.HELD
    has_slot = was_held
    if task.state == Task.State.ANSWERED:
        has_slot = _withdraw(task)
        desk.answered -= 1
    if value is not None:
        _answer(study, desk, task, action, value, has_slot)
    elif task.state != Task.State.VOID:
        waiting = Task.State.HELD if has_slot else Task.State.LAPSED
        task.state = Task.State.SKIPPED if action.verb == Verb.SKIP else waiting
        if task.state == Task.State.LAPSED:
            desk.cursor = 0
    Task.objects.filter(pk=task.pk).update(
        state=task.state, turn=task.turn + 1, is_paid=task.is_paid
    )

    if was_held and value is not None:
        settle_after_answer(study, task.term)
    else:
        settle(study, [task.term_id])
    return Result.SAVED


def _withdraw(task: Task) -> bool:
    """Supersede the task's answer, and say whether it had filled a slot."""
    standing = task.judgements.exclude(status=Judgement.Status.SUPERSEDED)
    was_counted = standing.filter(status=Judgement.Status.COUNTED).exists()
    standing.update(status=Judgement.Status.SUPERSEDED)
    return was_counted


def _answer(
    study: Study, desk: Desk, task: Task, action: Action, value: int, has_slot: bool
) -> None:
    if task.state == Task.State.VOID:
        status = Judgement.Status.SUPERSEDED
    else:
        # Without a slot it waits as surplus, and settling counts it if one is free.
        status = Judgement.Status.COUNTED if has_slot else Judgement.Status.SURPLUS
        task.state = Task.State.ANSWERED
        desk.answered += 1
    Judgement.objects.create(
        task=task,
        term_id=task.term_id,
        phrase_id=task.phrase_id,
        member_id=desk.member_id,
        stage=desk.stage,
        value=value,
        note=action.note,
        milliseconds=action.milliseconds,
        status=status,
    )
    if desk.stage == Stage.RATING:
        pay.pay_for(desk, task)
    if desk.stage not in study.begun_stages:
        study.begun_stages.append(desk.stage)
        study.save(update_fields=["begun_stages"])
