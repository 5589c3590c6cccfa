"""The overview of a whole study, for its admin."""

from dataclasses import dataclass
from functools import cached_property

from annotation.models import Term
from annotation.pay import payouts
from annotation.planning.drawing import DayChart, day_charts
from annotation.queue import progress
from lexiwright_site.advice import Advice, advice_on_pay, all_advice
from lexiwright_site.study_state import StudyState
from studies.jobs.control import visible_jobs
from studies.models import Member, Stage

JOBS_SHOWN = 4
ANNOTATORS_SHOWN = 12


@dataclass(frozen=True)
class FunnelStep:
    """A step is one count on the way from documents to released terms."""

    label: str
    count: int
    url: str
    share: float | None = None
    """Of the candidates, for the steps that count terms."""


class Overview(StudyState):
    """This gathers what the overview's page and its API route show."""

    def __init__(self, admin: Member) -> None:
        super().__init__(admin)
        self.jobs = visible_jobs(admin)[:JOBS_SHOWN]
        self.has_open_work = any(stage.waiting for stage in self.stages)
        self.owed = payouts.total_owed(self.accounts)

    @property
    def is_empty(self) -> bool:
        """Say whether the study is so new that every count would be zero."""
        return not (self.terms.total or self.jobs or self.study.open_stages)

    def funnel(self) -> list[FunnelStep]:
        """Count what is left at each step from documents to released terms."""
        extraction, terms = self.extraction, self.terms.words
        candidates = extraction.candidates.count() if extraction else 0
        passed = self.url("terms") + "?passed="
        counts = [
            ("Candidate words and concepts", candidates, self.url("candidates")),
            ("Terms in the study", terms.total, self.url("terms")),
            ("Passed screening, plus concepts", terms.kept, passed + Stage.SCREENING),
            ("Rated", terms.rated, passed + Stage.RATING),
            ("Ready to release", terms.states[Term.State.READY], self.url("new-release")),
            ("Released", self.release.lexicon.size if self.release else 0, self.url("releases")),
        ]
        phrases = extraction.phrases if extraction else 0
        most = max(1, *(count for _, count, _ in counts))
        return [
            FunnelStep("Documents", self.corpus.documents, self.url("corpus")),
            FunnelStep("Phrases about concepts", phrases, self.url("corpus")),
            *(FunnelStep(label, count, url, count / most) for label, count, url in counts),
        ]

    @cached_property
    def authors(self) -> list[progress.PersonProgress]:
        """Give each author's progress, in the order of their names."""
        members = self.study.members.filter(is_author=True).select_related("user")
        return progress.progress_of_people(self.study, list(members.order_by("user__name", "id")))

    @property
    def annotators(self) -> list[payouts.PayAccount]:
        """Give the accounts of the raters who are people."""
        return [account for account in self.accounts if not account.desk.member.is_model]

    def busiest_annotators(self) -> list[payouts.PayAccount]:
        """Give the accounts of those who have answered most."""
        return sorted(self.annotators, key=lambda account: -account.desk.answered)[
            :ANNOTATORS_SHOWN
        ]

    def day_charts(self) -> list[DayChart]:
        """Chart the work and the spending by day."""
        return day_charts(self.outlook)

    @property
    def is_done(self) -> bool:
        """Say whether nothing is left to do, for the admin or for anyone else."""
        is_pay_settled = not self.owed and not payouts.total_undecided(self.accounts)
        return not self._left_to_do and not self.has_open_work and is_pay_settled

    @cached_property
    def advice(self) -> list[Advice]:
        """List what the admin can do next, which in an archived study is only to pay."""
        return list(advice_on_pay(self)) if self.study.archived_at else self._left_to_do

    @cached_property
    def _left_to_do(self) -> list[Advice]:
        return all_advice(self)
