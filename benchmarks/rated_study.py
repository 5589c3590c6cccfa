"""A finished study of simulated judgements, written straight into the database."""

import random
from collections.abc import Iterator
from itertools import count, islice

from annotation.methods.scores import summarise
from annotation.models import NO, YES, Desk, Judgement, Phrase, Task, Term
from corpus.models import Candidate, Extraction
from lexicon.methods.inflection_dictionary import lemmas
from studies import accounts, people
from studies.models import Job, Member, Stage, Study

ANNOTATORS, AUTHORS, BATCH = 200, 5, 5000
# The Economic Lexicon's screening kept 7,295 of about 12,000 words.
SCREENED_OUT_PER_TERM = 0.645


def build_rated_study(terms: int, seed: int) -> Member:
    """Its admin. Each term has a phrase, its votes, ten ratings and, if disputed, five verdicts."""
    rng = random.Random(seed)
    owner = accounts.create_account("a@example.invalid", "Admin", None, is_simulated=True)
    owner.is_owner = True
    admin = people.create_study(owner, "Benchmark")
    study = admin.study
    annotators = [Member.objects.create(study=study, is_annotator=True) for _ in range(ANNOTATORS)]
    authors = [Member.objects.create(study=study, is_author=True) for _ in range(AUTHORS)]

    rows, judged = [], []
    words = islice(_words(rng), round(terms * (1 + SCREENED_OUT_PER_TERM)))
    for place, (word, part) in enumerate(words):
        term = Term(study=study, text=word, count=rng.randrange(65, 10**5), part_of_speech=part)
        rows.append(term)
        if place >= terms:
            term.state = Term.State.DROPPED
            judged += [(term, author, Stage.SCREENING, NO) for author in authors[:3]]
            continue
        truth = rng.gauss(-1, 4)
        ratings = [max(-10, min(10, round(rng.gauss(truth, 2)))) for _ in range(10)]
        summary = summarise(ratings)
        term.state, term.twentieths = Term.State.READY, summary.twice_median
        term.is_disputed = summary.is_disputed(study.dispute_percent)
        judged += [(term, author, Stage.SCREENING, YES) for author in authors[:2]]
        raters = rng.sample(annotators, len(ratings))
        judged += [(term, who, Stage.RATING, n) for who, n in zip(raters, ratings, strict=True)]
        judged += [(term, author, Stage.REVIEW, YES) for author in authors * term.is_disputed]
    Term.objects.bulk_create(rows, BATCH)
    _add_phrases(rows)
    _add_candidates(admin, rows)
    _add_judgements(study, judged)
    return admin


def _words(rng: random.Random) -> Iterator[tuple[str, str]]:
    """English words, so that forms cost what they really do, and then numbered copies of them."""
    words = sorted({w: part for w, part in lemmas() if w.isalpha() and w.islower()}.items())
    rng.shuffle(words)
    for copy in count():
        yield from ((f"{word}{copy or ''}", part) for word, part in words)


def _add_phrases(terms: list[Term]) -> None:
    for term in terms:
        text = f"Retail sales in the district were {term.text} through the spring"
        term.phrase = Phrase(term=term, text=text, start=34, end=34 + len(term.text))
    Phrase.objects.bulk_create([term.phrase for term in terms if term.phrase], BATCH)
    Term.objects.bulk_update(terms, ["phrase"], 250)


def _add_candidates(admin: Member, terms: list[Term]) -> None:
    job = Job.objects.create(study=admin.study, started_by=admin, state=Job.State.DONE)
    extraction = Extraction.objects.create(
        study=admin.study,
        job=job,
        is_current=True,
        words=0,
        phrases=0,
        months={},
        suggestions=[],
        set_aside=[],
    )
    candidates = (
        Candidate(
            extraction=extraction,
            term=term.text,
            count=term.count or 0,
            is_concept=False,
            parts_of_speech={term.part_of_speech: term.count},
            forms={term.text: term.count},
            concepts={f"concept {number}": number for number in range(10)},
            examples=[],
            contexts=[],
        )
        for term in terms
    )
    Candidate.objects.bulk_create(candidates, BATCH)


def _add_judgements(study: Study, judged: list[tuple[Term, Member, Stage, int]]) -> None:
    desks = {
        (member, stage): Desk.objects.create(study=study, member=member, stage=stage)
        for member, stage in {(member, stage) for _, member, stage, _ in judged}
    }
    for start in range(0, len(judged), BATCH):
        batch = judged[start : start + BATCH]
        tasks = Task.objects.bulk_create(
            Task(desk=desks[member, stage], term=term, state=Task.State.ANSWERED)
            for term, member, stage, _ in batch
        )
        Judgement.objects.bulk_create(
            Judgement(task=task, term=term, member=member, stage=stage, value=value)
            for task, (term, member, stage, value) in zip(tasks, batch, strict=True)
        )
