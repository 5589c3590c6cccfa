"""Beginning a sentence round: what it would cost, and the job that draws its sentences."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Any

import numpy as np
import pyarrow as pa
from django.urls import reverse

from annotation.models import Sentence, SentenceRound, Term
from annotation.planning.assumptions import SENTENCE_SECONDS, SentenceWork
from annotation.planning.estimate import HOUR, Bill, estimate
from annotation.queue.outcomes import BATCH
from annotation.sentences.rounds import check_none_open, sentence_id
from annotation.sentences.wording import suggested_instructions
from annotation.terms.adding import NewTerm, add_terms
from corpus.queries import chunks_of
from corpus.storage import ChunkFiles
from lexiwright.text.sentence_sample import sample_sentences
from lexiwright.wording import counted
from studies import audit
from studies.access import ADMIN
from studies.database.bulk import batches, with_pauses
from studies.database.locks import locked
from studies.errors import Refused
from studies.jobs.control import start_job
from studies.jobs.kinds import JobKind, Plan
from studies.models import Job, Member, Study
from studies.models.base import MONEY_PLACES

LEAST_SENTENCES = 20
USUAL_RATINGS = 5
LIMITS: dict[str, dict[str, Any]] = {
    "sentences": {"min_value": LEAST_SENTENCES, "max_value": 5000},
    "ratings_each": {"min_value": 1, "max_value": 100},
    "test_percent": {"min_value": 10, "max_value": 100},
    "rate": {"min_value": Decimal(0), "max_digits": 12, "decimal_places": MONEY_PLACES},
    "seed": {"min_value": 0, "max_value": 2**31 - 1},
    "instructions": {"max_length": 20_000},
}


@dataclass(frozen=True)
class RoundChoices:
    """An admin chooses these before the sentences are drawn."""

    sentences: int
    ratings_each: int
    test_percent: int
    rate: Decimal
    seed: int
    instructions: str


@dataclass(frozen=True)
class RoundCost:
    """A round would take so many ratings and hours, and lacks so much of the budget."""

    ratings: int
    test_sentences: int
    bill: Bill
    hours: float
    hourly: Decimal
    lacking: Decimal


def choices_for(study: Study, **given: Any) -> RoundChoices:
    """Fill in what was not given. A sentence takes about twice as long as a word."""
    ratings = study.ratings_per_term
    usual = {
        "sentences": 500,
        "ratings_each": ratings if study.group_places else min(USUAL_RATINGS, ratings),
        "test_percent": 40,
        "rate": 2 * study.piece_rate,
        "seed": 0,
        "instructions": suggested_instructions(study.dimension),
    }
    return RoundChoices(**usual | given)


def cost_of(study: Study, choices: RoundChoices) -> RoundCost:
    """Estimate a round, with its checks and any crowd's rewards, beside the work that is left."""
    _check_choices(study, choices)
    rest, ratings = estimate(study), choices.sentences * choices.ratings_each
    work = SentenceWork(choices.sentences, ratings, choices.ratings_each, choices.rate)
    bill = rest.bill_for_sentences(work)
    lacking = Decimal(0) if rest.room is None else rest.bill.cost + bill.cost - rest.room
    return RoundCost(
        ratings,
        round(choices.sentences * (choices.test_percent / 100)),
        bill,
        ratings * SENTENCE_SECONDS.value / HOUR,
        round(choices.rate * HOUR / Decimal(SENTENCE_SECONDS.value), 2),
        max(Decimal(0), lacking),
    )


def _check_choices(study: Study, choices: RoundChoices) -> None:
    if choices.rate < study.piece_rate:
        raise Refused("A sentence must pay at least as much as a word, which raters were promised.")
    if study.group_places and choices.ratings_each != study.ratings_per_term:
        raise Refused(
            f"Groups have places among a term’s {counted(study.ratings_per_term, 'rating')}, so "
            "a sentence must take as many."
        )


def start_round(actor: Member, choices: RoundChoices) -> Job:
    """Start the job that draws a round's sentences, and hands them to the queue."""
    with locked(actor.study) as study:
        _check_choices(study, choices)
        check_none_open(study)
        if not chunks_of(study).exists():
            raise Refused("Sentences come from the corpus. Upload one first.")
        if study.jobs.filter(kind=SamplingJob.name, state__in=Job.ACTIVE).exists():
            raise Refused("Sentences are being drawn already.")
        written = choices.instructions.strip()
        # Left empty, they follow a change of the dimension.
        is_own = written.split() != suggested_instructions(study.dimension).split()
        given = asdict(choices) | {"rate": str(choices.rate), "instructions": written * is_own}
        return start_job(
            actor, SamplingJob, f"Draw {counted(choices.sentences, 'sentence')}", **given
        )


class SamplingJob(JobKind):
    """This job draws sentences from the corpus, and adds them to their round in batches.

    The draw is stored with the plan, so a job that is resumed adds the rest of the same sentences.
    """

    name = "sentence-sample"
    roles = ADMIN
    has_settings = True
    # So no upload goes while it is read.
    lane = "corpus"
    shares = (0.5, 0.5, 0)

    def settings_page(self) -> str:
        """Lead to the form for a new round, filled in as it was."""
        typed = {name: value for name, value in self.job.parameters.items() if value != ""}
        return reverse("sentence-rounds", args=[self.study.slug], query=typed)

    def plan(self) -> Plan:
        """Draw the sentences, reading the text of only the documents whose turn has come."""
        asked = self.job.parameters
        self.files = [ChunkFiles(self.study, chunk.place) for chunk in chunks_of(self.study)]
        if not self.files:
            raise Refused("The corpus has been removed, so there is nothing to draw from.")
        tables = [each.read_documents("date", "source") for each in self.files]
        self.starts = np.cumsum([0, *map(len, tables)])
        drawn = sample_sentences(
            pa.concat_tables(tables).to_pandas().fillna({"source": ""}),
            self._read,
            asked["sentences"],
            seed=asked["seed"],
            test_share=asked["test_percent"] / 100,
            earlier=self.study.terms.sentences().values_list("phrase__text", flat=True),
        )
        if len(drawn) < LEAST_SENTENCES:
            raise Refused(
                f"The corpus has {counted(len(drawn), 'whole sentence')} that no round has had, "
                f"and a round needs {LEAST_SENTENCES}. Headings, headlines without a full stop "
                "and repeats do not count."
            )
        days = [day and day.isoformat() for day in drawn["date"]]
        numbered = drawn.assign(number=range(1, len(drawn) + 1), date=days)
        # Shuffled, so that a round which ends early is still spread over the corpus.
        shuffled = numbered.sample(frac=1, random_state=asked["seed"])
        return Plan([shuffled[["number", "text", "is_test", "date", "source"]].to_dict("records")])

    def _read(self, places: list[int]) -> Iterator[tuple[int, str]]:
        by_chunk = defaultdict(list)
        for place in places:
            by_chunk[np.searchsorted(self.starts, place, "right") - 1].append(place)
        for done, (chunk, own) in enumerate(by_chunk.items(), 1):
            texts = self.files[chunk].read_documents("text")["text"]
            yield from zip(own, texts.take(own - self.starts[chunk]).to_pylist(), strict=True)
            self.report(done / len(by_chunk))

    def work(self, piece: list[dict[str, Any]]) -> None:
        """Hand the sentences to the queue, while people go on rating."""
        for batch in with_pauses(batches(piece, BATCH), self.report):
            with locked(self.study) as study:
                add_sentences(study, self._open_round(study, len(piece)), batch)

    def _open_round(self, study: Study, size: int) -> SentenceRound:
        if made := study.sentence_rounds.filter(job=self.job).first():
            if not made.is_open:
                raise Refused(f"{made} has ended. Open it again to add the rest of its sentences.")
            return made
        check_none_open(study)
        asked = self.job.parameters
        made = study.sentence_rounds.create(
            number=study.sentence_rounds.count() + 1,
            job=self.job,
            rate=Decimal(asked["rate"]),
            **{name: asked[name] for name in ("seed", "ratings_each", "instructions")},
        )
        details = {"round": made.number, "sentences": size, "rate": asked["rate"]}
        audit.record(self.job.started_by, "Opened a sentence round", **details)
        return made

    def publish(self, finished: Any) -> dict[str, Any]:
        """Say what the round holds, since its batches are visible already."""
        made = self.study.sentence_rounds.get(job=self.job)
        size = made.terms.count()
        summary = f"{made} has {counted(size, 'sentence')}."
        if size < self.job.parameters["sentences"]:
            summary += " The corpus has no more that are whole and new."
        return {"round": made.number, "sentences": size, "summary": summary}


def add_sentences(study: Study, its_round: SentenceRound, drawn: list[dict[str, Any]]) -> None:
    """Queue those that the round lacks. Each has its `text` and the fields of a `Sentence`."""
    named = {f"sentence #{sentence_id(its_round, row['number'])}": dict(row) for row in drawn}
    texts = {name: row.pop("text") for name, row in named.items()}
    own: dict[str, Any] = {"kind": Term.Kind.SENTENCE, "round_id": its_round.pk}
    marked = {name: {"text": text, "start": 0, "end": len(text)} for name, text in texts.items()}
    add_terms(study, (NewTerm(name, phrase, **own) for name, phrase in marked.items()))
    new = study.terms.filter(text__in=named, sentence=None).values_list("id", "text")
    Sentence.objects.bulk_create(Sentence(term_id=pk, **named[name]) for pk, name in new)
