"""Running one step of one job: plan, then work in pieces, then finish."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from lexiwright.errors import InputError
from studies.errors import Refused
from studies.files import storage_fault
from studies.jobs import resting
from studies.jobs.control import end_job, wake_all_on_commit
from studies.jobs.kinds import JobKind, Plan, job_kind
from studies.jobs.leases import Heartbeat, LeaseLost, claim_step, held
from studies.jobs.tidying import tidy_after_lost_step
from studies.models import Job, Step

MAX_ATTEMPTS = 3
log = logging.getLogger(__name__)


@contextmanager
def helping_with(job: Job) -> Iterator[None]:
    """Work on this job and those ahead of it in its lane, so that a command needs no worker."""
    stop = threading.Event()
    in_lane = Job.objects.filter(study=job.study_id, lane=job.lane, pk__lte=job.pk)

    def work() -> None:
        while not stop.is_set():
            if not run_next_step(in_lane):
                stop.wait(0.2)

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
    thread.join()


def run_next_step(among: QuerySet[Job] | None = None, *, on_spare: bool = False) -> bool:
    """Claim one step and run it. Give False when no step is waiting."""
    step = claim_step(among, on_spare=on_spare)
    if step is None:
        return False
    with suppress(LeaseLost):
        if step.attempts > MAX_ATTEMPTS:
            _fail(
                step,
                f"A worker died {MAX_ATTEMPTS} times on the same part. Unless the server was "
                "restarted that often, it is short of memory.",
            )
        else:
            _attempt(step)
    return True


def _attempt(step: Step) -> None:
    kind: JobKind | None = None

    def abandon() -> None:
        """Deep in a library, a cancelled step could keep its worker for as long as it likes."""
        if kind:
            tidy_after_lost_step(kind)
        resting.start_afresh(f"{step} was ended, and did not stop")

    heartbeat, began = Heartbeat(step, on_overrun=abandon), time.monotonic()
    try:
        with _failing_on_errors(step), ExitStack() as drafts:
            with heartbeat.beating():
                # Loading a kind can take seconds, so the lease is renewed meanwhile.
                kind = job_kind(step.job.kind)(step.job, heartbeat.report)
                drafts.enter_context(kind.drafts)
                output = _perform(kind, step)
            with _closing(step, time.monotonic() - began) as job:
                _record(kind, job, step, output)
    except LeaseLost:
        if kind:
            tidy_after_lost_step(kind)


@contextmanager
def _failing_on_errors(step: Step) -> Iterator[None]:
    """End the job on an error, or free the step if another attempt could help."""
    try:
        yield
    except LeaseLost:
        raise
    except (InputError, Refused) as error:
        _fail(step, str(error), on_settings=job_kind(step.job.kind).blames_settings(error))
    except Exception as error:
        if not held(step).exists():
            raise LeaseLost from error
        if fault := storage_fault(error):
            log.error("%s stopped: %s", step, error)
            _fail(step, f"{fault} Once that is put right, resume this job.")
            return
        log.exception("Attempt %s at %s failed", step.attempts, step)
        if step.attempts < MAX_ATTEMPTS:
            held(step).update(lease_until=timezone.now())
        else:
            cause = getattr(error, "strerror", None) or type(error).__name__
            _fail(step, f"The job stopped on an error ({cause}). The worker's log has the details.")


def _perform(kind: JobKind, step: Step) -> Any:
    if step.phase == Step.Phase.PLAN:
        return kind.plan()
    if step.phase == Step.Phase.WORK:
        return kind.work(step.piece)
    pieces = step.job.steps.filter(phase=Step.Phase.WORK).order_by("position")
    return kind.finish(list(pieces.values_list("result", flat=True)))


@contextmanager
def _closing(step: Step, seconds: float = 0) -> Iterator[Job]:
    """A transaction in which this worker, and no other, completes the step."""
    with transaction.atomic():
        job = Job.objects.select_for_update(no_key=True).filter(pk=step.job_id).first()
        if job is None or not held(step).update(is_done=True):
            raise LeaseLost
        job.seconds, job.last_turn_at = job.seconds + seconds, timezone.now()
        job.save(update_fields=["seconds", "last_turn_at"])
        yield job


def _record(kind: JobKind, job: Job, step: Step, output: Any) -> None:
    if step.phase == Step.Phase.FINISH:
        end_job(job, Job.State.DONE, result=kind.publish(output), progress=1)
        return
    if isinstance(output, Plan):
        job.plan, job.pieces, job.pieces_done = output.facts, len(output.pieces), 0
        Step.objects.bulk_create(
            Step(job=job, phase=Step.Phase.WORK, position=position, piece=piece)
            for position, piece in enumerate(output.pieces)
        )
        job.save(update_fields=["plan", "pieces"])
        wake_all_on_commit()
    else:
        Step.objects.filter(pk=step.pk).update(result=output)
        job.pieces_done += 1
    plan_share, work_share, _ = kind.shares
    job.progress = plan_share + work_share * (job.pieces_done / job.pieces if job.pieces else 1)
    job.save(update_fields=["pieces_done", "progress"])
    if job.pieces_done == job.pieces:
        Step.objects.create(job=job, phase=Step.Phase.FINISH)


def _fail(step: Step, message: str, *, on_settings: bool = False) -> None:
    with _closing(step) as job:
        end_job(job, Job.State.FAILED, error=message, failed_on_settings=on_settings)
