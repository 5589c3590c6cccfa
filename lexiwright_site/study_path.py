"""The steps from a new study to its first release and index, by the answers of its admin."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lexiwright_site.advice import Advice
from lexiwright_site.overview import Overview
from studies.models import Job, RatedBy, Role, Stage

KINDS_WITH_AN_INDEX = ("index", "comparison")


class Link(NamedTuple):
    """A link leads to a page on which some of a step is done."""

    label: str
    url: str


@dataclass(frozen=True)
class Step:
    """A step is done when the study shows it, so nobody has to tick it off."""

    title: str
    text: str
    is_done: bool
    links: list[Link]
    stage: Stage | None = None


class StudyPath:
    """This says which step a study has reached, and which of the overview's advice is about it."""

    def __init__(self, overview: Overview) -> None:
        self.overview, self.study, self.url = overview, overview.study, overview.url
        release = overview.release
        self.lexicon = release.lexicon if release and not release.lexicon.is_withdrawn else None
        making = [*self._words(), *self._screening(), *self._raters(), *self._rating()]
        self.steps = [*making, *self._release(), *self._index()]
        # A release may be made while terms are still being rated.
        ahead = self.steps[len(making) :] if self.lexicon else self.steps
        is_over = self.study.archived_at or self.steps[-1].is_done
        self.now = None if is_over else next(step for step in ahead if not step.is_done)

    @property
    def number(self) -> int:
        """Give the present step's place, from 1."""
        return self.steps.index(self.now) + 1 if self.now else len(self.steps)

    @cached_property
    def advice_now(self) -> list[Advice]:
        """List the advice that opens the present step's stage or leads to one of its pages."""
        if not (step := self.now):
            return []
        pages = {link.url for link in step.links}
        return [
            each
            for each in self.overview.advice
            if each.url in pages or (step.stage and each.stage == step.stage)
        ]

    def other_advice(self) -> list[Advice]:
        """List the rest."""
        return [each for each in self.overview.advice if each not in self.advice_now]

    def further_links(self) -> list[Link]:
        """List the present step's pages to which no advice leads."""
        advised = {each.url for each in self.advice_now}
        return [link for link in self.now.links if link.url not in advised] if self.now else []

    def _words(self) -> Iterator[Step]:
        overview = self.overview
        has_words = overview.terms.without_sentences.total > 0
        if overview.starts_from_list:
            yield Step(
                "Upload your words",
                "Bring the words that you want scored, each with an example phrase if you have "
                "one. You see how the file was read before anything is added.",
                has_words,
                [Link("Upload a word list", self.url("word-list"))],
            )
            return
        yield Step(
            "Upload your corpus",
            "A corpus is a collection of documents, such as news articles or speeches. "
            "If they have dates, they can become an index later.",
            has_words or overview.corpus.documents > 0,
            [Link("Upload a corpus", self.url("corpus"))],
        )
        yield Step(
            "Choose the words",
            "Lexiwright extracts the words that describe concepts such as “inflation”. You then "
            "choose the cut: how often a word must occur to be worth rating.",
            has_words,
            [
                Link("See the candidate words", self.url("candidates")),
                Link("Check the concepts", self.url("concepts")),
            ],
        )

    def _screening(self) -> Iterator[Step]:
        overview, study = self.overview, self.study
        lacking = {each.role for each in overview.shortages}
        links = [
            Link("Invite your co-authors", overview.invitation_url(Role.AUTHOR)),
            Link("Change how many are needed", self.url("protocol")),
        ]
        if study.rated_by == RatedBy.AUTHORS:
            text = "Each needs the roles of author and annotator, which the invitation has ticked."
            yield Step("Invite your co-authors", text, not lacking, links)
        else:
            own_roles = self.url("roles", overview.admin.pseudonym) + "?as-author"
            yield Step(
                "Gather the authors",
                "Authors choose the words worth rating, and settle disputes. You can be one.",
                Role.AUTHOR not in lacking,
                links if overview.admin.is_author else [*links, Link("Be an author", own_roles)],
            )
        terms = overview.terms.words
        if terms.screened or not terms.total:
            yield Step(
                "Screen the words",
                "Authors vote yes or no on each word, so that only useful words are rated.",
                not overview.has_work_ahead(Stage.SCREENING),
                [Link("See the votes so far", self.url("terms"))],
                Stage.SCREENING,
            )

    def _raters(self) -> Iterator[Step]:
        overview = self.overview
        is_done = all(each.role != Role.ANNOTATOR for each in overview.shortages)
        preparing = [
            Link("Plan the cost", self.url("plan")),
            Link("Prepare consent and practice", self.url("onboarding")),
        ]
        if self.study.rated_by == RatedBy.CROWD or self.study.recruits_crowd:
            yield Step(
                "Recruit a crowd",
                "See what it will cost, and publish a consent form. Then make a link for "
                "Prolific or another platform, and open rating before you publish it there.",
                is_done,
                [Link("Make a crowd link", self.url("crowd")), *preparing],
            )
        elif self.study.rated_by != RatedBy.AUTHORS:
            yield Step(
                "Invite annotators",
                "Annotators give the scores. See what that will cost, and then send each a link.",
                is_done,
                [Link("Invite annotators", overview.invitation_url(Role.ANNOTATOR)), *preparing],
            )

    def _rating(self) -> Iterator[Step]:
        yield Step(
            "Rate the terms",
            "Several people score each term in an example phrase. The median is the term’s score.",
            not self.overview.has_work_ahead(Stage.RATING),
            [
                Link("Watch the raters’ quality", self.url("quality")),
                Link("Read the example phrases", self.url("check-phrases")),
            ],
            Stage.RATING,
        )
        yield Step(
            "Settle disputes",
            "In review, authors keep or remove each term on which the raters disagreed.",
            not self.overview.has_work_ahead(Stage.REVIEW),
            [Link("See the disputed terms", self.url("terms") + "?state=review")],
            Stage.REVIEW,
        )

    def _release(self) -> Iterator[Step]:
        yield Step(
            "Release your lexicon",
            "A release is a copy of the scores that never changes, so you can cite and share it.",
            self.lexicon is not None,
            [Link("Make a release", self.url("new-release"))],
        )

    def _index(self) -> Iterator[Step]:
        overview, study, lexicon = self.overview, self.study, self.lexicon
        if overview.starts_from_list or (lexicon and not overview.corpus.documents):
            yield Step(
                "Upload texts to score",
                "An index needs documents, such as news articles or speeches with their dates.",
                overview.corpus.documents > 0,
                [Link("Upload a corpus", self.url("corpus"))],
            )
        results = study.analyses.filter(kind__in=KINDS_WITH_AN_INDEX, job__state=Job.State.DONE)
        form = self.url("new-analysis", "index") + (f"?lexicon={lexicon.pk}" if lexicon else "")
        yield Step(
            "Chart your first index",
            "Score your documents with the release, and see how their tone moves over time.",
            bool(overview.release) and (results.exists() or study.standing_indices.exists()),
            [Link("Chart the index", form)],
        )
