"""The two studies that are timed. In each, every route has something to show.

Import this after Django is set up.
"""

import json
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import click
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.db.models import Sum

from analysis.analyses import start_analysis
from analysis.kinds.evaluation.predictions import PredictionsUpload
from analysis.sharing.links import share
from analysis.standing.form import StandingForm
from analysis.standing.indices import change_index, save_index
from annotation.consent import give_consent
from annotation.models import Check, CheckAnswer, Judgement, PhraseReport, Task
from annotation.pay.payouts import make_payout
from benchmarks.interfaces.files import CORPUS
from corpus import uploads
from corpus.models import Candidate
from corpus.queries import candidates_of, current_extraction
from harness.rating_study import LEAD, RatingStudy
from harness.routes import Route, furnish
from harness.series import upload_series
from harness.team import Team, run_jobs
from harness.uploads import import_file, upload_set
from lexicon.importing import import_lexicon
from lexicon.releases import making
from lexiwright_site.caches import fill_cache
from studies import audit
from studies.database.bulk import insert_rows
from studies.models import Job, Member, Role, Stage, Study

ANNOTATORS = 300
# As shares of the finished terms.
IN_RATING, IN_SCREENING, BELOW_THE_CUT, LOG_ENTRIES = 0.04, 0.04, 0.6, 0.7
SERIES = ("USREC", "SP500", "VIX", "ADS", "SPREAD_GS10_TB3MS", "EPU")
LEXICONS = ("el.csv", "original/HIV-4.csv", "ssw.csv")


class Scene(Team):
    """A scene is a study that exists already, with the values of its routes' arguments."""

    def __init__(self) -> None:
        study = Study.objects.earliest("pk")
        self.prefix = study.slug
        self.admin, self.researcher = (
            study.people(role).earliest("pk") for role in (Role.ADMIN, Role.RESEARCHER)
        )
        self.authors = list(study.people(Role.AUTHOR).order_by("pk"))
        annotators = study.people(Role.ANNOTATOR).filter(participant=None)
        self.annotators = list(
            annotators.annotate(work=Sum("desks__answered", default=0)).order_by("-work", "pk")
        )
        self.values: dict[str, Any] = json.loads(_file().read_bytes()) if _file().exists() else {}

    def rate(self, word: str, ratings: list[float]) -> None:
        """Furnishing rates terms of its own, which a study with ratings can do without."""

    def keep(self, values: dict[str, Any]) -> None:
        """Store the routes' arguments in the data folder, for later runs."""
        for annotator in self.annotators:
            give_consent(annotator, self.study.consent_version)
        _file().write_text(json.dumps(values | {"an annotator": self.annotators[0].pseudonym}))

    def size(self) -> dict[str, int]:
        """Count what the study holds."""
        study = self.study
        counted = Judgement.objects.filter(term__study=study, status=Judgement.Status.COUNTED)
        return {
            "terms": study.terms.count(),
            "rated_terms": study.terms.exclude(twentieths=None).count(),
            **{f"{stage}_judgements": counted.filter(stage=stage).count() for stage in Stage},
            "annotators": len(self.annotators),
            "candidates": candidates_of(study).count(),
            "log_entries": study.audit_entries.count(),
        }

    def address(self, name: str, route: Route, /, **arguments: Any) -> str:
        """Give the route's address, with the latest releases and payout in place of the first."""
        stated = dict(route.arguments)
        for argument in stated.keys() & {"version", "since"}:
            stated[argument] = f"release {stated[argument]}"
        if "payout" in name and "number" in stated:
            stated["number"] = "payout"
        filled = {argument: self.values.get(value, value) for argument, value in stated.items()}
        return replace(route, arguments=filled | arguments).url(name, self, {})

    def visitor(self, route: Route) -> Member | None:
        """Give a member who may use the route, or None if it needs no account."""
        people = {"admin": self.admin, "author": self.authors[0], "annotator": self.annotators[0]}
        if "stranger" in route.allowed:
            return None
        return next((people[role] for role in people if role in route.allowed), None)


def _file() -> Path:
    return settings.DATA_FOLDER / "benchmark.json"


def _latest(study: Study) -> dict[str, Any]:
    public = study.releases.exclude(publication=None).latest("version")
    return {
        "release 1": public.version,
        "release 2": study.releases.latest("version").version,
        "released": public.lexicon_id,
        "payout": study.payouts.count(),
    }


def furnish_demo() -> None:
    """Give the demo's study something for every route to show."""
    scene = Scene()
    scene.keep(furnish(scene) | _latest(scene.study))


def build_large(terms: int, data: Path) -> None:
    """Simulate a study of this many terms, with releases and analyses."""
    random.seed(1)
    team = Team("Benchmark")
    values = furnish(team)
    click.echo(f"Simulating {terms:,} rated terms…", err=True)
    simulated = RatingStudy(round(terms * IN_RATING), ANNOTATORS, team.admin)
    simulated.add_finished(terms - terms // 10)
    click.echo("Making two releases…", err=True)
    making.publish(team.admin, making.make_release(team.admin))
    simulated.add_finished(terms // 10)
    simulated.fill(simulated.ratings() + round(4 * terms * IN_RATING), veterans=ANNOTATORS)
    simulated.add_unscreened(round(terms * IN_SCREENING))
    _add_candidates(team.study, simulated.words, round(terms * BELOW_THE_CUT))
    _add_history(team.admin, round(terms * LOG_ENTRIES))
    latest = making.make_release(team.admin, has_examples=False)
    make_payout(team.admin)
    click.echo("Running analyses…", err=True)
    values |= _latest(team.study) | _analyse(team, latest.lexicon_id, data)
    values["term"] = team.study.terms.filter(is_disputed=True).latest("pk").pk
    values["candidate"] = candidates_of(team.study).latest("pk").pk
    Scene().keep(values)
    # The simulation writes rows directly, and so passes by the work that keeps the cache up.
    fill_cache(team.study)
    # Furnishing leaves one job failed on purpose.
    unfinished = team.study.jobs.exclude(state=Job.State.DONE).exclude(pk=values["concepts job"])
    if failed := unfinished.first():
        raise click.ClickException(f"{failed}: {failed.error}")


def _add_candidates(study: Study, words: Iterator[tuple[str, str]], rare: int) -> None:
    """Parsing a corpus with this many words would take days, so its findings are simulated."""
    extraction: Any = current_extraction(study)
    known = set(extraction.candidates.values_list("term", flat=True))
    listed: list[Any] = [
        *study.terms.exclude(count=None).values_list("text", "part_of_speech", "count"),
        *((word, part, random.randrange(2, 65)) for word, part in islice(words, rare)),
    ]
    concepts = list(study.concepts.values_list("term", flat=True))

    def candidate(word: str, part: str, count: int) -> tuple[Any, ...]:
        shown = {"text": f"{LEAD}{word} again", "start": len(LEAD), "end": len(LEAD + word)}
        described = dict(zip(random.sample(concepts, 10), range(10, 0, -1), strict=True))
        return word, count, {part: count}, {word: count}, described, [shown] * 5, [shown] * 5

    names = ("term", "count", "parts_of_speech", "forms", "concepts", "examples", "contexts")
    rows = (candidate(*each) for each in listed if each[0] not in known)
    with transaction.atomic():
        insert_rows(Candidate, names, rows, extraction=extraction.pk, is_concept=False)


@transaction.atomic
def _add_history(admin: Member, entries: int) -> None:
    """A long log, and the skips, reports, checks and changes of mind that real rating has."""
    study = admin.study
    for number in range(entries):
        audit.record(admin, "Changed a phrase", term=f"word{number}", phrase=f"{LEAD}word")
    desks = list(study.desks.filter(stage=Stage.RATING, answered__gt=0))
    for term in study.terms.filter(state=Stage.RATING).exclude(phrase=None)[: entries // 100]:
        if not term.tasks.filter(desk=(desk := random.choice(desks))).exists():
            term.tasks.create(desk=desk, phrase=term.phrase, state=Task.State.SKIPPED, turn=1)
            PhraseReport.objects.create(phrase_id=term.phrase_id or 0, member_id=desk.member_id)
    hidden = list(study.checks.filter(kind__in=[Check.Kind.GOLD, Check.Kind.ATTENTION]))
    met = Task.objects.bulk_create(
        Task(desk=desk, item=item, state=Task.State.ANSWERED, turn=1, is_paid=True)
        for desk in desks
        for item in hidden
    )
    CheckAnswer.objects.bulk_create(
        CheckAnswer(task=task, value=0, is_right=random.random() < 0.9) for task in met
    )
    undone = list(Judgement.objects.filter(stage=Stage.RATING).order_by("value")[: entries // 5])
    for rating in undone:
        rating.pk, rating.status = None, Judgement.Status.SUPERSEDED
    Judgement.objects.bulk_create(undone, batch_size=2000)


def simulated_predictions(texts: int) -> bytes:
    """Make a file with a meaningless score for each of a labelled set's rows."""
    rows = (f"{row},{row * 37 % 201 / 100 - 1:.2f}\n" for row in range(1, texts + 1))
    return f"id,score\n{''.join(rows)}".encode()


def _uploaded(path: Path) -> SimpleUploadedFile:
    return SimpleUploadedFile(path.name, path.read_bytes())


def _analyse(team: Team, released: int, data: Path) -> dict[str, Any]:
    """On the Beige Book, with published lexicons and real series."""

    def run(kind: str, **parameters: Any) -> int:
        analysis = start_analysis(team.researcher, kind, parameters)
        run_jobs()
        return analysis.pk

    upload = uploads.receive(team.admin, data / CORPUS)
    uploads.start_import(team.admin, upload)
    run_jobs()
    economic, harvard, largest = (
        import_lexicon(team.admin, data / "lexicons" / name, Path(name).name).pk
        for name in LEXICONS
    )
    files = [_uploaded(data / "series" / f"{name}.csv") for name in SERIES]
    recessions, market, vix, *monthly = (each.pk for each in upload_series(team.admin, files))
    labelled = upload_set(team.admin, _uploaded(data / "labelled" / "financial_phrasebank.csv"))
    scores = simulated_predictions(labelled.texts)
    given = import_file(team.admin, PredictionsUpload, "scores.csv", scores, labelled=labelled.pk)
    text = {"uploads": [upload.pk]}
    recent = text | {"since": "2015-01-01"}
    model = run("topics", chains=1, iterations=10, **recent)
    dictionary = run("dictionary", epochs=1, **recent)
    form = StandingForm.from_json(team.study, {"lexicons": [economic]} | text)
    standing = save_index(team.researcher, "Timed", form)
    run_jobs()
    change_index(team.researcher, standing, None, {"weights": "signs"})
    return {
        "standing index": standing.pk,
        "share token": share(team.admin, standing, shows_passages=True)[0].token,
        "upload": upload.pk,
        "waiting upload": uploads.receive(team.admin, data / CORPUS).pk,
        "imported": largest,
        "scoring lexicon": released,
        "series": market,
        "labelled set": labelled.pk,
        "predictions": given["id"],
        "analysis": run(
            "comparison",
            lexicons=[released, economic, harvard],
            recessions=recessions,
            outcomes=[vix],
            controls=monthly[:2],
            **text,
        ),
        "finished evaluation": run(
            "evaluation", labelled=labelled.pk, lexicons=[released], measures=["net-tone"]
        ),
        "calibrated": run(
            "calibration", labelled=[labelled.pk], lexicon=economic, measure="pessimism"
        ),
        "topic model": model,
        "dictionary": dictionary,
        "uncertainty": run("uncertainty", dictionary=dictionary, topic_model=model, prices=market),
        "drift": run("drift", lexicons=[economic], by_source=False, **recent),
    }
