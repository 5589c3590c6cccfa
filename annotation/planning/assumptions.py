"""What an estimate rests on: a stated assumption at first, and the study's own figure later."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import numpy as np
from django.db.models import Count, Sum
from django.utils import timezone

from annotation.models import Judgement, Term
from annotation.pay import payouts
from annotation.planning.activity import Day, activity
from annotation.queue.progress import TermCounts
from lexiwright.ratings.agreement import measure_agreement
from lexiwright.ratings.spending.adaptive_replay import ON_VADER, replay
from lexiwright.ratings.spending.planning import daily_pace
from lexiwright.wording import counted
from studies.database.bulk import plain_rows
from studies.models import Role, Stage, Study

State = Term.State
LEAST_TERMS, LEAST_ANSWERS = 30, 100
SAMPLED_TERMS = 500
USUAL_SHARE_KEPT = 0.6
# `lexiwright agreement` on the ratings that `ON_VADER` describes.
USUAL_RELIABILITY = 0.7264
USUAL_SHARE_DISPUTED = (ON_VADER.disputed_terms or 0) / ON_VADER.terms
USUAL_SECONDS = {Stage.SCREENING: 3, Stage.RATING: 9, Stage.REVIEW: 12}
USUAL_DAILY_MINUTES = 60
ANSWER = {Stage.SCREENING: "vote", Stage.RATING: "rating", Stage.REVIEW: "verdict"}
VADER = "Hutto and Gilbert’s crowd ratings of 7,520 terms for VADER"


@dataclass(frozen=True)
class Assumption:
    """An assumption is a figure, with where it comes from."""

    name: str
    label: str
    value: float
    source: str
    is_own: bool = False
    """It was measured in this study, or set by its admin."""
    layout: str = ",.1f"

    @property
    def shown(self) -> str:
        """Write the value for a person to read."""
        return format(self.value, self.layout)


PHRASE_SECONDS = Assumption("phrase_seconds", "Seconds to check a phrase", 6, "Our guess")
SENTENCE_SECONDS = Assumption(
    "sentence_seconds", "Seconds to rate a sentence", 18, "Our guess: twice as long as a word"
)


class SentenceWork(NamedTuple):
    """So many sentences need so many ratings, from at least so many people, at this rate."""

    sentences: int = 0
    ratings: int = 0
    people: int = 0
    rate: Decimal = Decimal(0)


class Assumptions:
    """Each figure is the study's own once there is enough to go on, and is read only if needed."""

    def __init__(self, study: Study, counts: TermCounts) -> None:
        self.study, self.every_kind, self.counts = study, counts, counts.without_sentences
        self.today = timezone.now().date()
        self.daily_minutes = USUAL_DAILY_MINUTES
        """What each person is taken to give to a stage that has no pace of its own."""

    @cached_property
    def accounts(self) -> list[payouts.PayAccount]:
        """Give each rater's account."""
        return payouts.accounts(self.study)

    @cached_property
    def days(self) -> dict[date, Day]:
        """Give each day on which something happened."""
        rewards = (reward for account in self.accounts for reward in account.rewards)
        return activity(self.study, rewards)

    @cached_property
    def begun(self) -> dict[str, list[int]]:
        """Give, for each stage, the number of answers of each term that it has begun."""
        return {stage: self._answers_so_far(stage) for stage in Stage}

    def _answers_so_far(self, stage: Stage) -> list[int]:
        if not self.counts.states[stage]:
            return []
        answers = Judgement.objects.filter(
            term__in=self.study.terms.without_sentences().filter(state=stage),
            stage=stage,
            status=Judgement.Status.COUNTED,
        )
        return [count for _, count in plain_rows(answers.values_list("term").annotate(Count("id")))]

    @cached_property
    def sentence_work(self) -> SentenceWork:
        """Give what is left of the open sentence round."""
        left = self.every_kind.of(Term.Kind.SENTENCE).states[State.RATING]
        its_round = self.study.sentence_rounds.filter(is_open=True).first() if left else None
        if its_round is None:
            return SentenceWork()
        given = Judgement.objects.filter(
            term__in=its_round.terms.filter(state=State.RATING), status=Judgement.Status.COUNTED
        ).count()
        ratings = left * its_round.ratings_each - given
        return SentenceWork(left, ratings, -(-ratings // left), its_round.rate)

    def answers(self, stage: Stage) -> int:
        """Count a stage's answers that count now."""
        return sum(day.answers[stage] for day in self.days.values())

    def _is_telling(self, stage: Stage, decided: int) -> bool:
        """Terms on which people agree are decided first, and mislead while many others wait."""
        return decided >= max(LEAST_TERMS, 4 * len(self.begun[stage]))

    @cached_property
    def _decided(self) -> int:
        """Words that screening has kept or dropped."""
        struck = self.study.terms.filter(state=State.STRUCK, skips_screening=False).count()
        return self.counts.screened - self.counts.states[State.SCREENING] - struck

    @cached_property
    def share_kept(self) -> Assumption:
        """Give the share of the words that screening keeps."""
        named = ("share_kept", "Words that screening keeps")
        if self._is_telling(Stage.SCREENING, self._decided):
            kept = 1 - self.counts.states[State.DROPPED] / self._decided
            return Assumption(*named, kept, counted(self._decided, "screened word"), True, ".0%")
        source = "The Economic Lexicon kept 7,295 of about 12,000"
        return Assumption(*named, USUAL_SHARE_KEPT, source, layout=".0%")

    @cached_property
    def votes_per_word(self) -> Assumption:
        """Give the votes that it takes to decide a word."""
        study, named = self.study, ("votes_per_word", "Votes that decide a word")
        if self._is_telling(Stage.SCREENING, self._decided):
            votes = self.answers(Stage.SCREENING) - sum(self.begun[Stage.SCREENING])
            return Assumption(*named, votes / self._decided, counted(votes, "vote"), True)
        most, kept = study.votes_per_word, self.share_kept.value
        if study.collect_every_vote:
            return Assumption(*named, most, "The protocol collects every vote", True)
        fewest = kept * study.votes_to_keep + (1 - kept) * (most - study.votes_to_keep + 1)
        source = (
            f"Our guess: halfway between the fewest votes that can decide a word and all {most}"
        )
        return Assumption(*named, (fewest + most) / 2, source)

    @cached_property
    def share_disputed(self) -> Assumption:
        """Give the share of the rated terms that go to review."""
        counts, named = self.counts, ("share_disputed", "Rated terms that go to review")
        if counts.rated >= LEAST_ANSWERS:
            share = (counts.reviewed + counts.states[State.REVIEW]) / counts.rated
            return Assumption(*named, share, counted(counts.rated, "rated term"), True, ".0%")
        return Assumption(*named, USUAL_SHARE_DISPUTED, VADER, layout=".0%")

    @cached_property
    def verdicts_per_term(self) -> Assumption:
        """Give the verdicts that it takes to decide a disputed term."""
        reviewed, named = self.counts.reviewed, ("verdicts_per_term", "Verdicts that end a review")
        if self._is_telling(Stage.REVIEW, reviewed):
            verdicts = self.answers(Stage.REVIEW) - sum(self.begun[Stage.REVIEW])
            return Assumption(*named, verdicts / reviewed, counted(reviewed, "reviewed term"), True)
        source = "All the protocol’s reviewers, although a flag may end it sooner"
        return Assumption(*named, self.study.reviewers_per_term, source)

    @cached_property
    def _sample(self) -> list[list[float]]:
        """The ratings of some rated terms, or of none if too few terms are rated."""
        if self.counts.rated < LEAST_TERMS:
            return []
        rated = self.study.terms.without_sentences().exclude(twentieths=None).shuffled()
        ratings = Judgement.objects.filter(
            term__in=list(rated.values_list("id", flat=True)[:SAMPLED_TERMS]),
            stage=Stage.RATING,
            status=Judgement.Status.COUNTED,
        )
        terms = defaultdict(list)
        for term, tenths in plain_rows(ratings.order_by("term").values_list("term", "value")):
            terms[term].append(tenths / 10)
        return list(terms.values())

    @cached_property
    def adaptive_ratings(self) -> Assumption:
        """Give the ratings that a term takes under adaptive rating."""
        sample, named = self._sample, ("adaptive_ratings", "Ratings a term, when adaptive")
        if not sample:
            return Assumption(*named, ON_VADER.ratings_per_term, f"{VADER}, with ten at most")
        if self.study.adaptive_rating:
            return Assumption(
                *named, fmean(map(len, sample)), counted(len(sample), "rated term"), True
            )
        each = replay(sample, self.study.dispute_percent).ratings_per_term
        return Assumption(*named, each, f"A replay of {counted(len(sample), 'rated term')}", True)

    @cached_property
    def single_reliability(self) -> Assumption:
        """Give the reliability of one rating."""
        sample, named = self._sample, ("single_reliability", "Reliability of one rating")
        terms = np.repeat(np.arange(len(sample)), np.array(list(map(len, sample)), int))
        found = measure_agreement(terms, np.concatenate([[], *sample]), splits=0)
        if found.icc is None or found.items < LEAST_TERMS:
            return Assumption(*named, USUAL_RELIABILITY, VADER, layout=".2f")
        return Assumption(
            *named, max(0, found.icc), counted(found.items, "rated term"), True, ".2f"
        )

    @cached_property
    def seconds(self) -> dict[Stage, Assumption]:
        """Give the time on screen of one answer in each stage."""
        desks = self.study.desks.filter(milliseconds__gt=0, member__model_name="")
        sums = desks.values_list("stage").annotate(Sum("answered"), Sum("milliseconds"))
        timed = {stage: (answers, milliseconds) for stage, answers, milliseconds in sums}
        return {stage: _seconds(stage, *timed.get(stage, (0, 0))) for stage in Stage}

    @cached_property
    def raters(self) -> tuple[int, int]:
        """Count the paid and the unpaid people who may rate."""
        is_paid = [member.is_paid for member in self.study.people(Role.ANNOTATOR)]
        return is_paid.count(True), is_paid.count(False)

    def share_unpaid(self, *, has_crowd: bool) -> Assumption:
        """Give the share of the ratings that people give without pay."""
        (paid, unpaid), named = self.raters, ("share_unpaid", "Ratings given without pay")
        if not has_crowd and self.study.is_rating_free:
            return Assumption(*named, 1, "Nobody who rates is paid", True, ".0%")
        if not unpaid:
            return Assumption(*named, 0, "Everyone who rates is paid", True, ".0%")
        desks = [each.desk for each in self.accounts if not each.desk.member.is_model]
        if (answers := sum(desk.answered for desk in desks)) >= LEAST_ANSWERS:
            share = sum(desk.answered for desk in desks if not desk.member.is_paid) / answers
            return Assumption(*named, share, counted(answers, "rating"), True, ".0%")
        if has_crowd:
            return Assumption(
                *named,
                0,
                "Our guess: the crowd takes all the terms before the team does",
                layout=".0%",
            )
        share = unpaid / max(paid + unpaid, self.study.ratings_per_term)
        source = f"Our guess: an even share for {counted(unpaid, 'unpaid rater')}"
        return Assumption(*named, share, source, layout=".0%")

    @cached_property
    def pace(self) -> dict[Stage, Assumption]:
        """Give the answers a day in each stage."""
        return {stage: self._pace(stage) for stage in Stage}

    def _pace(self, stage: Stage) -> Assumption:
        study, named = self.study, (f"{stage}_pace", f"{ANSWER[stage].title()}s a day")
        answers = {day.date: day.answers[stage] for day in self.days.values()}
        if pace := daily_pace(answers, self.today):
            return Assumption(*named, pace, "The last seven days", True, ",.0f")
        if stage == Stage.RATING:
            # A crowd's members have done their visits, and say nothing of who comes tomorrow.
            present = study.people(Role.ANNOTATOR).filter(participant=None).count()
        else:
            present = study.people(Role.AUTHOR).count()
        people = max(present, study.people_needed(stage))
        whose = "Our" if self.daily_minutes == USUAL_DAILY_MINUTES else "Your"
        source = (
            f"{whose} guess: {counted(self.daily_minutes, 'minute')} a day from each of "
            f"{counted(people, 'person', 'people')}"
        )
        pace = people * self.daily_minutes * 60 / self.seconds[stage].value
        return Assumption(*named, pace, source, layout=",.0f")


def _seconds(stage: Stage, answers: int, milliseconds: int) -> Assumption:
    named = (f"{stage}_seconds", f"Seconds a {ANSWER[stage]}")
    if answers >= LEAST_ANSWERS:
        source = f"Time on screen of {counted(answers, ANSWER[stage])}"
        return Assumption(*named, milliseconds / answers / 1000, source, True)
    source = "Our guess"
    if stage == Stage.RATING:
        source += ", at which 0.03 USD a rating is the 12 USD an hour that Prolific recommends"
    return Assumption(*named, USUAL_SECONDS[stage], source)
