"""A new round: more words go through the same study, where rated terms keep their ratings."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from annotation.models import TERM_LENGTH, Term
from annotation.terms.adding import describe_words
from annotation.terms.jobs import MOST_TERMS_AT_ONCE, begin_screening
from annotation.terms.rerating import rate_again
from annotation.terms.twins import find_twins, join_as_forms
from corpus.queries import candidates_of
from lexicon.columns import columns_of
from lexicon.lexicons import digest_of
from lexicon.models import Lexicon, Release
from lexiwright.text.words import as_term, can_match
from lexiwright.wording import counted
from studies import audit
from studies.database.locks import locked
from studies.errors import Refused
from studies.models import Job, Member

MOST_WORDS = 20_000
State = Term.State
HAVE_A_SCORE = (State.READY, State.REVIEW, State.REMOVED)
NOT_AS_PREVIEWED = (
    "Nothing was started, because the round would now differ from its preview. "
    "Check the new preview."
)


@dataclass(frozen=True)
class RoundPlan:
    """A plan says what would become of each word that was asked for."""

    new: list[str]
    again: list[str]
    """Their ratings are set aside, and new ones are paid for."""
    rated: list[str]
    """In the release, or rated since. Nobody is paid for these again."""
    forms: list[str]
    """They take the score of another term, which is paid for once."""
    rejected: list[str]
    """Screened out, or removed in review."""
    under_way: list[str]
    waiting: list[str]
    """They go on when the protocol's rating budget is raised."""
    unusable: list[str]
    most_ratings: int
    most_cost: Decimal
    min_count: int | None

    @property
    def approval(self) -> str:
        """Give a digest of what starting it would do and cost."""
        return digest_of([sorted(self.new), sorted(self.again), self.most_cost, self.min_count])


@dataclass(frozen=True)
class StartedRound:
    """This says what starting a round really did."""

    summary: str
    job: Job | None


def plan_round(
    release: Release,
    words: Iterable[str] = (),
    min_count: int | None = None,
    lexicon: Lexicon | None = None,
    again: Iterable[str] = (),
) -> RoundPlan:
    """Sort words by what a new round would do with them, and change nothing.

    The words come from a list, from the corpus down to `min_count`, and from another lexicon.
    Those in `again` are to be rated afresh; one without a score is treated as any other word.
    """
    study = release.study
    if release.lexicon.is_withdrawn:
        raise Refused(f"{release} has been withdrawn. Extend another release.")
    afresh = dict.fromkeys(map(as_term, again))
    asked = [*afresh, *map(as_term, words)]
    if min_count:
        frequent = candidates_of(study).filter(count__gte=min_count).order_by("-count", "term")
        asked += frequent.values_list("term", flat=True)
    if lexicon:
        asked += lexicon.entries.exclude(score=0).order_by("pk").values_list("term", flat=True)

    states = dict(study.terms.words().values_list("text", "state"))
    forms = {form for each in columns_of(release.lexicon).forms for form in each}
    rejected = (State.DROPPED, State.REMOVED, State.STRUCK)
    fates = {State.READY: "rated", State.WAITING: "waiting"} | dict.fromkeys(rejected, "rejected")
    names = ("new", "again", "rated", "forms", "rejected", "under_way", "waiting", "unusable")
    groups: dict[str, list[str]] = {name: [] for name in names}
    for word in dict.fromkeys(filter(None, asked)):
        if word in afresh and states.get(word) in HAVE_A_SCORE:
            fate = "again"
        elif word in states:
            fate = fates.get(State(states[word]), "under_way")
        elif len(word) > TERM_LENGTH or not can_match(word):
            fate = "unusable"
        else:
            fate = "forms" if word in forms else "new"
        groups[fate].append(word)
    if len(groups["new"]) > MOST_WORDS:
        raise Refused(
            f"That is {counted(len(groups['new']), 'new word')}, and a round takes at most "
            f"{MOST_WORDS:,}. Choose a higher cut or a shorter list."
        )
    twins = find_twins(study, (new.wording for new in describe_words(study, groups["new"])))
    groups["new"] = [word for word in groups["new"] if word not in twins]
    groups["forms"] += twins
    if len(groups["again"]) > MOST_TERMS_AT_ONCE:
        raise Refused(f"A round rates at most {MOST_TERMS_AT_ONCE:,} terms again. Split the list.")
    ratings = (len(groups["new"]) + len(groups["again"])) * study.ratings_per_term
    cost = Decimal(0) if study.is_rating_free else ratings * study.piece_rate
    return RoundPlan(**groups, most_ratings=ratings, most_cost=cost, min_count=min_count)


def start_round(
    actor: Member, release: Release, planned: RoundPlan, approval: str | None = None
) -> StartedRound:
    """Send a plan's new words to screening, by a job if they are many, and others to rating.

    Given the `approval` of an earlier plan, it starts only if the two would do the same.
    """
    if not planned.new and not planned.again:
        raise Refused("Nothing was started: no word here is new, or can be rated again.")
    if approval is not None and approval != planned.approval:
        raise Refused(NOT_AS_PREVIEWED)
    said, job = [], None
    if planned.new:
        outcome = begin_screening(actor, planned.new)
        if isinstance(outcome, Job):
            job = outcome
            said.append(f"A job is sending {counted(len(planned.new), 'new word')} to screening.")
        else:
            said.append(f"{counted(outcome['added'], 'new word')} went to screening.")
    sent = rate_again(actor, planned.again).sent
    if planned.again:
        said.append(f"{counted(sent, 'term')} went back to rating.")
    spellings = describe_words(actor.study, planned.forms)
    join_as_forms(actor.study, find_twins(actor.study, (word.wording for word in spellings)))
    with locked(actor.study) as study:
        if (cut := planned.min_count) and cut < (study.min_count or cut + 1):
            study.min_count = cut
            study.save(update_fields=["min_count"])
        details = {"extends": release.version, "words": len(planned.new), "rated_again": sent}
        audit.record(actor, "Started a new round", **details)
    return StartedRound(" ".join(said), job)
