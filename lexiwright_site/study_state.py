"""The facts about a whole study on which its overview, its advice and its path rest."""

from functools import cached_property
from urllib.parse import urlencode

from django.urls import reverse

from analysis.freshness import result_changes
from annotation.models import Term
from annotation.planning.outlook import Outlook
from annotation.raters.sight import is_blind
from corpus.freshness import cut_changes, extraction_changes
from corpus.queries import corpus_size, current_extraction
from lexicon.releases.freshness import release_changes
from lexicon.releases.making import latest_release
from studies import people
from studies.freshness import Change
from studies.models import Job, Member, RatedBy, Role, Stage, WordsFrom

State = Term.State
# A stage has work ahead while any term is in one of these states.
LEADING_TO = {
    Stage.SCREENING: (State.SCREENING,),
    Stage.RATING: (State.SCREENING, State.NEEDS_PHRASE, State.RATING),
    Stage.REVIEW: (State.SCREENING, State.NEEDS_PHRASE, State.RATING, State.REVIEW),
}


class StudyState:
    """This gathers them once, as one admin may see them."""

    def __init__(self, admin: Member) -> None:
        self.study = study = admin.study
        self.admin, self.is_blind = admin, is_blind(admin)
        self.corpus = corpus_size(study)
        self.extraction = current_extraction(study)
        self.outlook = Outlook(admin)
        self.terms = self.outlook.assumed.every_kind
        self.stages = self.terms.stages(study)
        self.release = latest_release(study)
        self.result = study.analyses.filter(job__state=Job.State.DONE).select_related("job").last()
        self.accounts = self.outlook.assumed.accounts

    def url(self, route: str, *arguments: object) -> str:
        """Give the address of one of this study's pages."""
        return reverse(route, args=[self.study.slug, *arguments])

    def invitation_url(self, role: Role) -> str:
        """Give the address of the invitation form, with the roles ticked that this work needs."""
        roles = [Role.AUTHOR, Role.ANNOTATOR] if self.study.rated_by == RatedBy.AUTHORS else [role]
        return f"{self.url('people')}?{urlencode({'invite': roles}, doseq=True)}"

    @property
    def starts_from_list(self) -> bool:
        """Say whether the words come from a list, by the admin's answer or else by the facts."""
        if self.extraction:
            return False
        if self.study.words_from == WordsFrom.WORD_LIST or not self.study.is_english:
            return True
        return not self.corpus.documents and self.terms.words.total > 0

    @cached_property
    def out_of_date(self) -> dict[str, list[Change]]:
        """Say what has changed since the extraction, the cut, the last release and result."""
        # What has changed since a release can tell a blind admin how ratings fell.
        extraction, release = self.extraction, None if self.is_blind else self.release
        return {
            "extraction": extraction_changes(extraction) if extraction else [],
            "cut": cut_changes(extraction) if extraction else [],
            "release": release_changes(release) if release else [],
            "result": result_changes(self.result) if self.result else [],
        }

    def has_work_ahead(self, stage: Stage) -> bool:
        """Say whether any term has yet to pass this stage, or the study has none so far."""
        states = self.terms.without_sentences.states
        return not self.terms.total or any(states[s] for s in LEADING_TO[stage])

    @cached_property
    def shortages(self) -> list[people.Shortage]:
        """List the stages that have work ahead and too few people for it."""
        return [each for each in people.shortages(self.study) if self.has_work_ahead(each.stage)]
