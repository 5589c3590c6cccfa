"""Takes a study through every stage with simulated people, by the functions that pages call."""

import random
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import transaction
from tqdm import tqdm

from analysis.jobs import start_pessimism
from annotation import claims
from annotation.answers import Action
from annotation.terms import apply_cut
from annotation.work import work
from corpus import uploads
from corpus.jobs.extracting import start_extraction
from corpus.methods.cuts import suggest_min_count
from corpus.queries import concept_pairs, corpus_size
from formats.options import ReadOptions
from lexicon.releases import make_release
from lexiwright.demo import opinions
from lexiwright.demo.invented_corpus import write_invented_corpus
from studies import accounts, people, protocol
from studies.errors import Refused
from studies.models import Job, Member, Role, Stage, User

TEAM = {Role.AUTHOR: 5, Role.ANNOTATOR: 12, Role.RESEARCHER: 1}
Follow = Callable[[Job], None]


def build_demo(corpus: Path | None, follow: Follow) -> None:
    source = f"the documents of {corpus.resolve().name}" if corpus else "an invented corpus"
    admin = people.create_study(
        _account("Simulated admin", is_owner=True),
        "Demo lexicon",
        f"Built from {source}. Its authors and annotators are simulated.",
    )
    study = admin.study
    team = {role: [_join(admin, role, n + 1) for n in range(size)] for role, size in TEAM.items()}

    with TemporaryDirectory() as scratch:
        if corpus is None:
            corpus = Path(scratch) / "invented-reports.jsonl"
            write_invented_corpus(corpus)
        upload = uploads.receive_path(admin, corpus)
    follow(uploads.start_import(admin, upload, ReadOptions()))
    follow(start_extraction(admin))
    size = corpus_size(study)
    if not any(apply_cut(admin, suggest_min_count(size.words))):
        raise Refused(f"{corpus.name} mentions no economic concept. Try another corpus.")

    rng, polarities = random.Random(1), dict(concept_pairs(study))

    def rate(term: str) -> float:
        return opinions.rating(term, polarities.get(term, 0), rng)

    authors = team[Role.AUTHOR]
    _simulate(admin, Stage.SCREENING, authors, lambda term: opinions.vote(term, rng), leave=0.2)
    # The first annotator is the one whom the visitor becomes, and has everything still to do.
    _simulate(admin, Stage.RATING, team[Role.ANNOTATOR][1:], rate, leave=0.2)
    _simulate(admin, Stage.REVIEW, authors[1:], lambda term: opinions.verdict(term, rng), leave=0.6)

    release = make_release(admin, "Made from simulated ratings, to show what a release holds.")
    if size.months:
        follow(start_pessimism(team[Role.RESEARCHER][0], release.lexicon).job)


def _account(name: str, *, is_owner: bool = False) -> User:
    email = f"{name.lower().replace(' ', '-')}@example.invalid"
    return accounts.create_account(email, name, None, is_simulated=True, is_owner=is_owner)


def _join(admin: Member, role: Role, number: int) -> Member:
    user = _account(f"Simulated {role} {number}" if TEAM[role] > 1 else f"Simulated {role}")
    member = Member.objects.create(study=admin.study, user=user)
    people.set_roles(admin, member, [role])
    return member


def _simulate(
    admin: Member,
    stage: Stage,
    members: list[Member],
    answer: Callable[[str], object],
    leave: float,
) -> None:
    """The members take turns until only this share of the stage's terms is left."""
    protocol.set_stage_open(admin, stage, True)
    waiting = admin.study.terms.filter(state=stage)
    total = left = waiting.count()
    at_once, idle = max(1, total // 30), 0
    cards = {member: work(member, stage).cards for member in members}
    with tqdm(total=total, desc=f"Simulating {stage}", unit=" terms") as bar:
        for member in cycle(members):
            if left <= leave * total or idle == len(members):
                break
            actions = [
                Action(card["task"], card["turn"], value=answer(card["term"]))
                for card in cards[member][:at_once]
            ]
            cards[member] = work(member, stage, actions).cards
            idle = 0 if actions or cards[member] else idle + 1
            left = waiting.count()
            bar.update(total - left - bar.n)
    with transaction.atomic():
        claims.release(admin.study, admin.study.desks.values_list("id", flat=True))
