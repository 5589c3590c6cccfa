"""A plan: what the study would take, and give, with another cut, protocol or budget."""

import copy
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from annotation.models import CrowdLink, Term
from annotation.models.crowd import Platform
from annotation.planning.assumptions import (
    PHRASE_SECONDS,
    SENTENCE_SECONDS,
    USUAL_DAILY_MINUTES,
    Assumption,
)
from annotation.planning.estimate import KEPT_UNSCORED, Estimate, estimate
from annotation.planning.words import WordsAfterCut, WordsShare
from annotation.queue.progress import SCORED
from corpus.queries import current_extraction
from lexiwright.extraction.cuts import suggest_min_count
from lexiwright.ratings.spending.planning import (
    expected_reliability,
    likely_sample,
)
from lexiwright.ratings.spending.sharing import FLOOR, share_out
from studies.models import Stage, Study

State = Term.State
# A larger study's budget is shared out on a sample of its terms, so that a plan comes at once.
MOST_SHARED = 8000
PROTOCOL_FIELDS = ("ratings_per_term", "adaptive_rating", "piece_rate", "budget", "rating_budget")
MINUTES_RANGE: dict[str, Any] = {"min_value": 1, "max_value": 12 * 60}
LINK_FIELDS = ("batch_size", "base_reward", "fee_percent")


@dataclass(frozen=True)
class PlanChoices:
    """An admin tries these out. The last three matter only if a crowd rates."""

    min_count: int | None
    ratings_per_term: int
    adaptive_rating: bool
    piece_rate: Decimal
    budget: Decimal | None
    share_by_weight: bool
    rating_budget: int | None
    """The ratings to share by weight. None stands for as many as `budget` pays for."""
    daily_minutes: int
    """From each person, until a stage has a pace of its own."""
    crowd: bool
    batch_size: int
    base_reward: Decimal
    fee_percent: Decimal | None


def _usual_link(study: Study) -> CrowdLink:
    """The open link that pays most for a rating, or else one for Prolific at the study's rate."""
    unmade = CrowdLink()
    unmade.base_reward = unmade.batch_size * study.piece_rate
    return max(
        study.crowd_links.filter(is_open=True),
        key=lambda link: link.base_reward / link.batch_size,
        default=unmade,
    )


def present_choices(study: Study) -> PlanChoices:
    """Give the study's own settings, with the suggested cut if it has neither a cut nor terms."""
    extraction, link = current_extraction(study), _usual_link(study)
    min_count = study.min_count if extraction else None
    if extraction and min_count is None and not study.terms.exists():
        min_count = suggest_min_count(extraction.words)
    return PlanChoices(
        min_count=min_count,
        share_by_weight=study.rating_budget is not None,
        daily_minutes=USUAL_DAILY_MINUTES,
        crowd=link.pk is not None,
        **{name: getattr(study, name) for name in PROTOCOL_FIELDS},
        **{name: getattr(link, name) for name in LINK_FIELDS},
    )


class _Shares(NamedTuple):
    """How the ratings fall on the terms that are expected to pass screening."""

    ratings: np.ndarray
    """Of a sample of them, weightiest first."""
    newly_scored: int


class StudyPlan:
    """A plan is the study's estimate under some choices, with the coverage and reliability."""

    def __init__(self, study: Study, asked: Mapping[str, Any]) -> None:
        self.study = study
        self._present = present_choices(study)
        self.choices = replace(self._present, **asked)
        self.words = WordsAfterCut(study, self.choices.min_count)
        self._now = estimate(study)
        self.assumed = self._now.assumed
        self.assumed.daily_minutes = self.choices.daily_minutes

    @property
    def terms(self) -> int:
        """Count the study's terms once the cut is applied."""
        return len(self.words.rows)

    @cached_property
    def link(self) -> CrowdLink | None:
        """Give the link by which the crowd would come, which is never saved."""
        if not self.choices.crowd:
            return None
        link = _usual_link(self.study)
        for name in LINK_FIELDS:
            setattr(link, name, getattr(self.choices, name))
        return link

    @property
    def is_link_as_planned(self) -> bool:
        """Say whether the study's crowd links are already what the plan takes them for."""
        names = ("crowd", *LINK_FIELDS) if self.choices.crowd else ("crowd",)
        return all(getattr(self.choices, name) == getattr(self._present, name) for name in names)

    def _estimate(self, rating_budget: int | None, with_shares: int | None) -> Estimate:
        protocol = copy.copy(self.study)
        for name in PROTOCOL_FIELDS:
            setattr(protocol, name, getattr(self.choices, name))
        protocol.rating_budget = rating_budget
        links = self._now.links
        if not self.is_link_as_planned:
            links = [self.link] if self.link else []
        return Estimate(self.assumed, protocol, self.words.states, links, with_shares)

    @cached_property
    def _in_full(self) -> Estimate:
        return self._estimate(None, None)

    @cached_property
    def rating_budget(self) -> int | None:
        """Give the ratings to share by weight, with those in hand, or None for no sharing."""
        choices, in_full = self.choices, self._in_full
        if not choices.share_by_weight:
            return None
        if choices.rating_budget is None and in_full.affordable < in_full.ratings:
            sharing = self._estimate(in_full.ratings_in_hand + in_full.ratings, None)
            return max(FLOOR, sharing.ratings_in_hand + sharing.affordable - sharing.pair_ratings)
        return choices.rating_budget

    @cached_property
    def estimate(self) -> Estimate:
        """Estimate the rest of the study under these choices."""
        if self.rating_budget is None:
            return self._in_full
        sharing = (self.rating_budget, self.choices.ratings_per_term, self.cut_to_apply)
        is_as_it_stands = sharing == (self.study.rating_budget, self.study.ratings_per_term, None)
        shared = self._now.with_shares if is_as_it_stands else self._by_weight.newly_scored
        return self._estimate(self.rating_budget, shared)

    @cached_property
    def _likely(self) -> tuple[np.ndarray, float]:
        """The places of a sample of the terms that pass screening, and how many each stands for."""
        may_pass = self.words.are_in(State.SCREENING) * self.assumed.share_kept.value
        return likely_sample(self.words.are_in(*KEPT_UNSCORED, *SCORED) + may_pass, MOST_SHARED)

    @cached_property
    def _had(self) -> np.ndarray:
        """The ratings behind each sampled term's score, if it has one."""
        sample, usual = self._likely[0], self._now.ratings_each(self.study)
        shares = self.words.rows["share"][sample]
        had = np.where(shares > 0, np.minimum(shares, usual), usual)
        return had * self.words.are_in(*SCORED)[sample]

    def _shares_of(self, ratings: np.ndarray) -> _Shares:
        return _Shares(ratings, round(((ratings > 0) & (self._had == 0)).sum() * self._likely[1]))

    @cached_property
    def _by_weight(self) -> _Shares:
        sample, stands_for = self._likely
        shares = share_out(
            self.words.rows["weight"][sample].tolist(),
            round((self.rating_budget or 0) / stands_for),
            self.choices.ratings_per_term,
            self._had.round().astype(int).tolist(),
        )
        most = self._in_full.ratings_each(self._in_full.protocol)
        return self._shares_of(np.maximum(self._had, np.minimum(shares, most)))

    @cached_property
    def _shares(self) -> _Shares:
        """Without sharing, the weightiest terms are rated in full until the money runs out."""
        if self.rating_budget is not None:
            return self._by_weight
        rest, left = self.estimate, math.inf
        if rest.is_over_budget:
            left = (rest.affordable + sum(self.assumed.begun[Stage.RATING])) / self._likely[1]
        wanted = np.maximum(self._had, rest.ratings_each(rest.protocol))
        return self._shares_of(np.where(np.cumsum(wanted - self._had) <= left, wanted, self._had))

    @property
    def scored(self) -> int:
        """Count the terms that are expected to end with a score."""
        return self.assumed.counts.rated + self.estimate.terms - self.waiting

    @property
    def waiting(self) -> int:
        """Count the terms that are expected to pass screening, but get no ratings."""
        if self._shares.ratings.all():
            return 0
        pairs = 0 if self.rating_budget is None else self.estimate.pairs
        return max(0, self.estimate.terms - self._shares.newly_scored - pairs)

    @property
    def ratings_each(self) -> float | None:
        """Give the mean number of ratings behind a score."""
        ratings = self._shares.ratings
        return float(ratings[ratings > 0].mean()) if ratings.any() else None

    @property
    def reliability(self) -> float | None:
        """Give the expected reliability of the terms' mean ratings."""
        return expected_reliability(self.assumed.single_reliability.value, self._shares.ratings)

    @cached_property
    def coverage(self) -> WordsShare | None:
        """Give the words that the cut takes in, and their share of the matches."""
        return self.words.coverage()

    @cached_property
    def paid_coverage(self) -> WordsShare | None:
        """Give the same for the words that come before the first to get no ratings."""
        unrated = self._likely[0][self._shares.ratings == 0]
        return self.words.coverage(int(unrated[0]) if len(unrated) else None)

    @property
    def assumptions(self) -> list[Assumption]:
        """List the figures that the plan rests on."""
        assumed, rest = self.assumed, self.estimate
        used = [assumed.share_kept, assumed.votes_per_word] if rest.answers[Stage.SCREENING] else []
        used += [assumed.adaptive_ratings] if self.choices.adaptive_rating else []
        used += [assumed.single_reliability, assumed.share_disputed, assumed.verdicts_per_term]
        used += [rest.share_unpaid] if rest.share_unpaid.value or assumed.raters[1] else []
        used += [_fee(self.link)] if self.link else []
        used += [PHRASE_SECONDS] if rest.phrases else []
        used += [SENTENCE_SECONDS] if assumed.sentence_work.ratings else []
        stages = [stage for stage in Stage if rest.answers[stage]]
        return [*used, *(assumed.seconds[s] for s in stages), *(assumed.pace[s] for s in stages)]

    @property
    def protocol_changes(self) -> dict[str, Any]:
        """Give the settings that applying the plan would change, with their new values."""
        planned = {name: getattr(self.estimate.protocol, name) for name in PROTOCOL_FIELDS}
        return {name: new for name, new in planned.items() if new != getattr(self.study, name)}

    @property
    def cut_to_apply(self) -> int | None:
        """Give the cut, unless applying it would change nothing."""
        moved = self.words.joining + self.words.leaving
        is_new = moved or self.choices.min_count != self.study.min_count
        return self.choices.min_count if is_new else None


def _fee(link: CrowdLink) -> Assumption:
    is_given = link.fee_percent is not None
    if is_given:
        source = "As you gave it"
    elif link.platform == Platform.PROLIFIC:
        source = "Prolific’s help pages, before tax. Check what it charges you now"
    else:
        source = "This platform’s fee is not known. Give it above"
    return Assumption("fee", "The platform’s fee", float(link.fee), source, is_given, ".1%")
