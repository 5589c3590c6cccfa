"""What the rest of a study will take: answers, hours, money and days.

The overview, the pay page and the planner all show this one estimate.
"""

import math
import operator
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from decimal import ROUND_UP, Decimal
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from annotation.models import Check, CrowdLink, Desk, Judgement, Term
from annotation.pay.budget import LATE_WORK_RESERVE, commitments
from annotation.pay.payouts import CENT
from annotation.planning.assumptions import (
    PHRASE_SECONDS,
    SENTENCE_SECONDS,
    Assumption,
    Assumptions,
    SentenceWork,
)
from annotation.queue.progress import SCORED, count_terms
from annotation.queue.shares import OUT
from annotation.terms.phrases.checking import unchecked_in_rating
from lexiwright.ratings.spending.planning import visit_sizes
from lexiwright.ratings.spending.sharing import floor_for
from studies.models import Stage, Study

State = Term.State
NOTHING = Decimal(0)
HOUR = 3600
KEPT_UNSCORED = (State.NEEDS_PHRASE, State.WAITING, State.RATING)
UNSCORED = (State.SCREENING, *KEPT_UNSCORED)


class Bill(NamedTuple):
    """A bill says what some ratings cost, with the checks and the rewards that they bring."""

    cost: Decimal = NOTHING
    checks: int = 0
    visits: int = 0
    rewards: Decimal = NOTHING
    spare: Decimal = NOTHING
    """For the further short visits that are needed if the last terms finish unevenly."""
    fees: Decimal = NOTHING
    unsure: Decimal = NOTHING
    """The part of the cost that is for such visits too: likely, but no ground for an alarm."""

    def plus(self, other: "Bill") -> "Bill":
        """Give the bill for both."""
        return Bill._make(map(operator.add, self, other))


@dataclass
class Estimate:
    """An estimate gives the work that is left under a protocol, and what it will take.

    A plan gives it a protocol, terms and links that the study does not have yet.
    """

    assumed: Assumptions
    protocol: Study
    states: Counter[str]
    """The number of terms in each state."""
    links: list[CrowdLink]
    """The dearest of these does all the rating, or invited annotators if there is none."""
    with_shares: int | None = None
    """Under a rating budget, the words without a score that have a share of it, or will get one."""

    @property
    def _kept_unrated(self) -> int:
        return sum(self.states[s] for s in KEPT_UNSCORED)

    def ratings_each(self, protocol: Study) -> float:
        """Give the ratings that a term takes under a protocol, if the budget allows."""
        full = protocol.ratings_per_term
        return min(full, self.assumed.adaptive_ratings.value) if protocol.adaptive_rating else full

    @cached_property
    def _more_each(self) -> float:
        """An amendment applies to the rated terms too."""
        return max(0, self.ratings_each(self.protocol) - self.ratings_each(self.assumed.study))

    @cached_property
    def terms(self) -> int:
        """Count the terms that wait for ratings, or are expected to come out of screening."""
        passing = round(self.states[State.SCREENING] * self.assumed.share_kept.value)
        return self._kept_unrated + passing

    @cached_property
    def _reopened(self) -> int:
        return self.assumed.counts.rated if self._more_each else 0

    @cached_property
    def ratings_in_hand(self) -> int:
        """Count the ratings that a shared budget has spent."""
        study = self.assumed.study
        out_of_play = Judgement.objects.filter(
            term__in=study.terms.filter(Q(state=State.STRUCK) | ~Q(kind=Term.Kind.WORD)),
            stage=Stage.RATING,
            status=Judgement.Status.COUNTED,
        )
        return self.assumed.answers(Stage.RATING) - out_of_play.count()

    def _ratings_for(self, terms: int, each: float) -> int:
        full, begun = self.protocol.ratings_per_term, self.assumed.begun[Stage.RATING]
        unfinished = self.states[State.RATING] - sum(count >= full for count in begun)
        wanted = max(round(terms * each) - sum(min(count, full) for count in begun), unfinished)
        wanted += round(self._reopened * self._more_each)
        budget = self.protocol.rating_budget
        if budget != self.assumed.study.rating_budget:
            # Terms that were scored from a small share take more when there is more to share.
            everything = round((terms + self.assumed.counts.rated) * each)
            wanted = max(wanted, everything - self.ratings_in_hand)
        if budget is None:
            return wanted
        return min(wanted, self._left_of(budget) + self.pair_ratings)

    def _left_of(self, budget: int) -> int:
        study, spent = self.assumed.study, self.ratings_in_hand
        if budget == study.rating_budget and not self.with_shares:
            return 0
        if study.adaptive_rating and study.rating_budget is not None:
            # A term keeps its whole share, even if its raters agreed before that was spent.
            scored = study.terms.filter(state__in=SCORED).aggregate(all=Sum("share", default=0))
            spent = max(spent, scored["all"] + sum(self.assumed.begun[Stage.RATING]))
        return max(0, budget - spent)

    @cached_property
    def pairs(self) -> int:
        """Count the pairs without a score, which are rated in full beside any rating budget."""
        states = self.assumed.counts.of(Term.Kind.PAIR).states
        return sum(states[state] for state in KEPT_UNSCORED)

    @cached_property
    def pair_ratings(self) -> int:
        """Count the ratings that those pairs still need."""
        if not self.pairs:
            return 0
        given = Judgement.objects.filter(
            term__in=self.assumed.study.terms.pairs().filter(state=State.RATING),
            stage=Stage.RATING,
            status=Judgement.Status.COUNTED,
        )
        return max(self.pairs, round(self.pairs * self.ratings_each(self.protocol)) - given.count())

    @cached_property
    def ratings(self) -> int:
        """Count the ratings to come, without those of sentences."""
        return self._ratings_for(self.terms, self.ratings_each(self.protocol))

    @cached_property
    def terms_to_score(self) -> int:
        """Count the terms that those ratings will finish, which a shared budget may limit."""
        shared = self.with_shares
        return self.terms if shared is None else min(self.terms, shared + self.pairs)

    @cached_property
    def answers(self) -> dict[Stage, int]:
        """Count the votes, ratings and verdicts to come."""
        assumed, states = self.assumed, self.states
        disputed = states[State.REVIEW] + self.terms_to_score * assumed.share_disputed.value

        def left(stage: Stage, terms: float, each: Assumption) -> int:
            return max(round(terms * each.value) - sum(assumed.begun[stage]), states[stage])

        return {
            Stage.SCREENING: left(Stage.SCREENING, states[State.SCREENING], assumed.votes_per_word),
            Stage.RATING: self.ratings + self.assumed.sentence_work.ratings,
            Stage.REVIEW: left(Stage.REVIEW, disputed, assumed.verdicts_per_term),
        }

    @property
    def hours(self) -> dict[Stage, float]:
        """Give the hours on screen that each stage will take, of all its people together."""
        answers = self.answers | {Stage.RATING: self.ratings + self.bill.checks}
        seconds = {stage: answers[stage] * self.assumed.seconds[stage].value for stage in Stage}
        seconds[Stage.RATING] += self.assumed.sentence_work.ratings * SENTENCE_SECONDS.value
        return {stage: seconds[stage] / HOUR for stage in Stage}

    @cached_property
    def phrases(self) -> int:
        """Count the phrases that authors have yet to check, of the terms that will be rated."""
        in_rating = self.assumed.counts.states[State.RATING]
        checked = in_rating - unchecked_in_rating(self.assumed.study, only_doubtful=False)
        return max(0, self.terms_to_score - checked)

    @property
    def phrase_hours(self) -> float:
        """Give the hours that checking those will take."""
        return self.phrases * PHRASE_SECONDS.value / HOUR

    @property
    def authors_hours(self) -> float:
        """Give the hours that screening, checking phrases and review will take."""
        return self.hours[Stage.SCREENING] + self.phrase_hours + self.hours[Stage.REVIEW]

    @cached_property
    def days_until(self) -> dict[Stage, float]:
        """Give the days until each stage ends.

        A stage with a pace of its own runs beside the one before. Any other starts after it.
        """
        ends, end = {}, 0.0
        for stage, pace in self.assumed.pace.items():
            days = self.answers[stage] / pace.value
            ends[stage] = end = max(end, days) if pace.is_own else end + days
        return ends

    @property
    def days(self) -> int:
        """Give the days until the last stage ends."""
        return math.ceil(self.days_until[Stage.REVIEW])

    @cached_property
    def share_unpaid(self) -> Assumption:
        """Give the share of the ratings that will cost nothing."""
        return self.assumed.share_unpaid(has_crowd=bool(self.links))

    @cached_property
    def bill(self) -> Bill:
        """Cost the ratings to come, with those of sentences."""
        return self.bill_for(self.terms_to_score, self.ratings).plus(self.sentence_bill)

    @cached_property
    def sentence_bill(self) -> Bill:
        """Cost what is left of the open sentence round."""
        return self.bill_for_sentences(self.assumed.sentence_work)

    def bill_for_sentences(self, work: SentenceWork) -> Bill:
        """Cost so many ratings of sentences."""
        paid = work.ratings and round(work.ratings * (1 - self.share_unpaid.value))
        return self._dearest(work.sentences, paid, work.people, work.rate)

    def bill_for(self, terms: int, ratings: int) -> Bill:
        """Cost so many more ratings, on so many terms that have no score yet."""
        begun, each = self.assumed.begun[Stage.RATING], self.ratings_each(self.protocol)
        # Those whom the term with the fewest ratings still waits for.
        people = math.ceil(each) - (min(begun, default=0) if len(begun) >= terms else 0)
        if self.protocol.rating_budget is not None and self.assumed.counts.rated:
            # The weightiest terms go first, and those at the end have the smallest shares.
            people = min(people, max(floor_for(people), math.ceil(ratings / max(terms, 1))))
        paid = round(ratings * (1 - self.share_unpaid.value))
        return self._dearest(terms + self._reopened, paid, people)

    @cached_property
    def most(self) -> Decimal:
        """Give the cost if every word is kept, and every term takes the full number of ratings."""
        terms, full = (
            self._kept_unrated + self.states[State.SCREENING],
            self.protocol.ratings_per_term,
        )
        highest = self._dearest(terms + self._reopened, self._ratings_for(terms, full), full)
        return max(bill.cost + bill.spare for bill in (self.bill, highest.plus(self.sentence_bill)))

    @cached_property
    def spent(self) -> Decimal:
        """Give what has been earned, with the rewards of the visits that have begun."""
        committed = commitments(self.assumed.study)
        return committed.earned + committed.rewards

    @cached_property
    def final_fees(self) -> Decimal:
        """Give the platforms' fees on the visits so far, and on those to come."""
        rewards = (reward for account in self.assumed.accounts for reward in account.rewards)
        fees = sum((each.worth * each.visit.link.fee for each in rewards), self.bill.fees)
        return fees.quantize(CENT)

    @property
    def final_cost(self) -> Decimal:
        """Give what the whole study will have cost, with platforms' fees."""
        return (self.spent + self.bill.cost + self.final_fees).quantize(CENT)

    @property
    def budget_needed(self) -> Decimal:
        """Give the budget that is enough to finish, with what is earned and the reserve."""
        needed = (self.spent + self.bill.cost + self.bill.spare) / (1 - LATE_WORK_RESERVE)
        return needed.quantize(CENT, ROUND_UP)

    @cached_property
    def room(self) -> Decimal | None:
        """Give what the budget can still hand out, or None if there is no budget."""
        budget = self.protocol.budget
        return (
            None if budget is None else max(NOTHING, budget * (1 - LATE_WORK_RESERVE) - self.spent)
        )

    @property
    def is_over_budget(self) -> bool:
        """Say whether the budget will run out before the ratings are in."""
        return self.room is not None and self.bill.cost - self.bill.unsure > self.room

    @cached_property
    def affordable(self) -> int:
        """Count the ratings to come that the budget has room for."""
        room, each = self.room, self.ratings_each(self.protocol)
        if room is None:
            return self.ratings

        def needs(ratings: int) -> Decimal:
            bill = self.bill_for(min(self.terms_to_score, math.ceil(ratings / each)), ratings)
            return bill.cost + bill.spare

        return bisect_right(range(self.ratings + 1), room, key=needs) - 1

    @property
    def affordable_in_all(self) -> int:
        """Count those, and the ratings of sentences that the budget has room for after them."""
        ratings, cost = self.assumed.sentence_work.ratings, self.sentence_bill.cost
        lacking = NOTHING if self.room is None else max(NOTHING, self.bill.cost - self.room)
        paid_for = int(ratings * max(NOTHING, 1 - lacking / cost)) if cost else ratings
        return self.affordable + paid_for

    @cached_property
    def _checks(self) -> tuple[int, int]:
        """The number of hidden checks, and of the items that each newcomer opens with."""
        checks = self.assumed.study.checks.filter(is_retired=False)
        items = Counter(dict(checks.values_list("kind").annotate(Count("id"))))
        return (
            items[Check.Kind.GOLD] + items[Check.Kind.ATTENTION],
            items[Check.Kind.PRACTICE] + items[Check.Kind.QUALIFICATION],
        )

    @cached_property
    def _started(self) -> int:
        return self.assumed.study.desks.filter(stage=Stage.RATING, phase=Desk.Phase.WORK).count()

    def _dearest(
        self, terms: int, ratings: int, people: int, own_rate: Decimal | None = None
    ) -> Bill:
        """Only sentences have a rate of their own."""
        if not ratings:
            return Bill()
        by_links = (self._by(link, terms, ratings, people, own_rate) for link in self.links)
        return max(by_links, default=None) or self._by(None, terms, ratings, people, own_rate)

    def _by(
        self,
        link: CrowdLink | None,
        terms: int,
        ratings: int,
        people: int,
        own_rate: Decimal | None,
    ) -> Bill:
        protocol, (hidden, opening), (paid, unpaid) = (
            self.protocol,
            self._checks,
            self.assumed.raters,
        )
        rate = max(protocol.piece_rate, own_rate or NOTHING)
        shares_budget = own_rate is None and protocol.rating_budget is not None
        needed = protocol.ratings_per_term if own_rate is None else people
        invited = paid if self.share_unpaid.value == 1 else max(paid, needed - unpaid)
        sizes = visit_sizes(link.batch_size, terms, ratings, people) if link else []
        visits = sum(count for count, _ in sizes)
        newcomers = visits or max(invited - self._started, 0)
        # Nobody meets a check twice.
        mixed_in = ratings * protocol.check_percent // (100 - protocol.check_percent)
        mixed_in = min(mixed_in, hidden * max(invited, newcomers))
        checks, to_begin = newcomers * opening + mixed_in, opening * protocol.piece_rate
        reward = link.base_reward if link else NOTHING
        shortfalls = (
            count * max(NOTHING, reward - size * rate - to_begin) for count, size in sizes
        )
        rewards = sum(shortfalls, NOTHING)
        cost = (ratings + mixed_in) * rate + newcomers * to_begin + rewards
        further = 0
        if link and terms > link.batch_size:
            further = max(0, ratings // link.batch_size + people - visits)
        if link and shares_budget and self.states[State.SCREENING]:
            # The share of a word that drops out late goes to terms that need new people.
            further += floor_for(protocol.ratings_per_term)
        # Unequal shares never finish evenly, so half of those visits are to be expected.
        likely = further // 2 if shares_budget else 0
        unsure, spare = likely * reward, (further - likely) * reward
        cost += unsure
        fees = (cost * link.fee).quantize(CENT) if link else NOTHING
        return Bill(cost, checks, visits + likely, rewards + unsure, spare, fees, unsure)


def estimate(study: Study) -> Estimate:
    """Estimate the rest of the study as it stands."""
    counts = count_terms(study)
    links = list(study.crowd_links.filter(is_open=True))
    with_shares = None
    if study.rating_budget is not None:
        found = study.terms.aggregate(
            holders=Count("id", filter=Q(state__in=UNSCORED, share__gt=0)),
            held=Sum("share", filter=~Q(state__in=OUT), default=0),
        )
        # What dropped words have freed is yet to be shared, and will bring light terms in.
        free = max(0, study.rating_budget - found["held"]) if counts.states[State.SCREENING] else 0
        with_shares = found["holders"] + free // floor_for(study.ratings_per_term)
    assumed = Assumptions(study, counts)
    return Estimate(assumed, study, assumed.counts.states, links, with_shares)
