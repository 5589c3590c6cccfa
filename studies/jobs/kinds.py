"""What a kind of job must provide, and the kinds that there are."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar

from django.apps import apps

from studies.database.bulk import ignore_progress
from studies.models import Job, Role

Report = Callable[[float], None]
_KINDS: dict[str, "type[JobKind]"] = {}


@dataclass(frozen=True)
class Plan:
    """A plan has the pieces to share among workers, and facts for later steps in `job.plan`."""

    pieces: list[Any] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)


class JobKind:
    """A job does long work in steps: `plan`, `work` on each piece, `finish` and `publish`.

    `plan`, `work` and `finish` may each run twice, even at once, or be cut short. So they may write
    only two things: drafts that nothing shows, and changes that are whole by themselves and do
    nothing when repeated, such as adding a batch of terms. The second kind stays if the job is
    cancelled, and its log entry may repeat. Whatever must happen exactly once belongs in `publish`.
    A kind never ends its own job: the runner does, or the person who cancels it.

    `publish` holds the job's row and may then take the study's lock. So nothing that holds the
    study's lock may change, cancel or resume an existing job, or the two would wait on each other.
    """

    name: ClassVar[str]
    roles: ClassVar[tuple[Role, ...]]
    """Who may see, cancel and resume such a job. The routes admit admins and researchers only."""
    lane: ClassVar[str] = ""
    """A study's jobs in one lane run in turn. Those without a lane run side by side."""
    length: ClassVar[Job.Length] = Job.Length.UNKNOWN
    """A brief job goes ahead of its study's others. A long one never takes a spare worker."""
    has_settings: ClassVar[bool] = False
    """When such a job refuses its input, its user is sent to `settings_page`, and not to resume."""
    remedy: ClassVar[str] = "Change the settings"
    """The words on the button that leads there."""
    shares: ClassVar[tuple[float, float, float]] = (0.01, 0.94, 0.05)
    """How much of the progress bar planning, working and finishing take."""

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            return
        # Found only when jobs are listed, the omission would break the list for every kind.
        if not getattr(cls, "roles", None):
            raise TypeError(f"The job kind {cls.name!r} must name its roles.")
        if _KINDS.setdefault(cls.name, cls) is not cls:
            raise TypeError(f"There is a job kind named {cls.name!r} already.")

    def __init__(self, job: Job, report: Report = ignore_progress) -> None:
        self.job = job
        self.study = job.study
        self.report = report
        self.drafts = ExitStack()
        """Contexts that stay open until the step is recorded, and get the error if it is not."""

    @classmethod
    def blames_settings(cls, refusal: Exception) -> bool:
        """Say whether resuming would only meet this refusal again."""
        return cls.has_settings

    def settings_page(self) -> str:
        """Give the address at which the job's settings are changed, unless they are gone."""
        return ""

    def plan(self) -> Plan:
        """Split the work into pieces."""
        return Plan()

    def work(self, piece: Any) -> Any:
        """Do one piece, and return a result that JSON can hold."""
        raise NotImplementedError

    def finish(self, results: list[Any]) -> Any:
        """Do the slow work on the pieces' results, outside any transaction."""
        return results

    def publish(self, finished: Any) -> dict[str, Any]:
        """Make the work visible and return its result, in the transaction that ends the job."""
        raise NotImplementedError

    def clean_up(self) -> None:
        """Remove what is left over once the job has ended, however it ended. It may run again."""

    def unfinished_files(self) -> Iterable[Path]:
        """List the files and folders that nothing refers to, such as a killed step would leave."""
        return ()


@cache
def job_modules() -> dict[str, str]:
    """Give the module of each kind, by the kind's name, as the apps list them."""
    tables = (getattr(app, "job_modules", {}) for app in apps.get_app_configs())
    return {name: module for table in tables for name, module in table.items()}


def job_kind(name: str) -> type[JobKind]:
    """Load one kind. Loading them all would double the memory of an idle worker."""
    if name not in _KINDS:
        import_module(job_modules()[name])
    return _KINDS[name]


def job_kinds() -> dict[str, type[JobKind]]:
    """Load every kind, and give them by name."""
    for name in job_modules():
        job_kind(name)
    return _KINDS
