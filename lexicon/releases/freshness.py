"""What has changed since a release was made."""

import json
from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import (
    BigIntegerField,
    Count,
    Exists,
    F,
    Max,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Sum,
)
from django.db.models.functions import Cast, Round

from annotation.models import Judgement, Phrase, Term
from annotation.queue.outcomes import BATCH
from annotation.terms.term_forms import BARRED
from lexicon.columns import columns_of
from lexicon.models import Release
from lexicon.releases.groups import basis_of
from lexicon.releases.snapshots import FINISHED
from lexiwright.wording import counted
from studies.database.bulk import batches, plain_ids
from studies.files import made_once
from studies.freshness import Change, Input, changes_since
from studies.models import Stage, Study

# These scatter the terms' ids, so that changes to neighbours do not cancel out in a sum.
MULTIPLIER, FIRST_PRIME, SECOND_PRIME = 1_103_515_245, 2_147_483_647, 2_147_483_629
SCORE_STEP = 1_000_003


class ScoreChecksums(NamedTuple):
    """These are checksums of which terms there are, and of their scores."""

    which: int
    scores: int


def release_changes(release: Release) -> list[Change]:
    """List what a release made now would hold that this one does not, or name its successor."""
    study, made = release.study, release.lexicon.created_at
    later = study.releases.filter(version__gt=release.version, lexicon__withdrawal=None)
    successors = [
        n for n, groups in later.values_list("version", "groups") if groups == release.groups
    ]
    if successors:
        return [Change("release", f"Release {max(successors)} is newer.")]
    language = Input(
        "language", lambda: study.language, f"The study is now in {study.language_name}."
    )
    if changes := changes_since({"language": release.lexicon.language}, [language]):
        return changes
    if release.groups:
        said = "Its groups’ ratings, or what decides their terms, have changed."
        basis = Input("groups", lambda: basis_of(study, release.groups), said)
        return changes_since({"groups": release.basis}, [basis])
    ready = study.terms.words().filter(state=Term.State.READY)
    # While work goes on the counts differ, and they take a tenth of the time that the sums do.
    count = Input("terms", ready.count, _describe_count)
    if changes := changes_since({"terms": release.lexicon.size}, [count]):
        return changes
    now, last_phrase = _sum_up(ready, F("twentieths"))
    released = _released(release)
    inputs = [
        Input("scores", lambda: now, _describe_scores),
        Input("phrases", lambda: _reworded(last_phrase, made), "A term’s phrase has changed."),
        Input("pairs", lambda: _changed_pairs(release), _describe_pairs),
        Input(
            "forms", lambda: len(_rechosen(release) | _with_barred_forms(release)), _describe_forms
        ),
        Input(
            "exclusions",
            lambda: _excluded_ratings(study),
            "An annotator has been excluded or reinstated, so other ratings count now.",
        ),
    ]
    # A newer phrase may also be that of a newer term, and then tells nothing.
    tells_of_phrases = release.has_examples and now.which == released.which
    recorded = {
        "scores": released,
        "phrases": made if tells_of_phrases else None,
        "pairs": 0,
        "forms": 0,
        "exclusions": release.funnel.get("excluded_ratings") if now == released else None,
    }
    return changes_since(recorded, inputs)


def keep_for_checks(release: Release) -> None:
    """Work out now what its check needs, which would otherwise fall on the next page."""
    _released(release)
    _barred_then(release)
    _owners_of_forms(release)


def _changed_pairs(release: Release) -> int:
    """Count the pairs that are ready or released, but not both with one score and phrase."""
    ready = release.study.terms.pairs().filter(state=Term.State.READY)
    now = set(ready.values_list("text", "twentieths", "phrase__text"))
    rows = release.lexicon.pairs.values_list("term", "score", "example__text")
    held = rows if release.lexicon.pair_count else []
    then = {(text, round(20 * score), phrase) for text, score, phrase in held}
    return len({text for text, *_ in now ^ then})


def _describe_pairs(_: int, pairs: int) -> str:
    return f"It differs from the study in {counted(pairs, 'pair')}."


def _rechosen(release: Release) -> set[str]:
    """Find the terms whose chosen forms differ from the release's. An undone change is none."""
    study = release.study
    since = study.form_choices.filter(
        changed_at__gt=release.lexicon.created_at, term__state=Term.State.READY
    ).exclude(Exists(study.terms.filter(text=OuterRef("text"))))
    choices = list(since.values_list("term__text", "text", "is_form"))
    entries = release.lexicon.entries.filter(term__in=since.values("term__text"))
    held = dict(entries.values_list("term", "forms")) if choices else {}
    return {
        term for term, form, is_form in choices if term in held and (form in held[term]) != is_form
    }


def _with_barred_forms(release: Release) -> set[str]:
    """Find the terms with a released form that authors have since turned down, or still may."""
    terms = release.study.terms
    now = plain_ids(terms.filter(state__in=BARRED))
    if not (since := sorted(set(now).difference(_barred_then(release)))):
        return set()
    owners = _owners_of_forms(release)
    words = (terms.filter(pk__in=batch).values_list("text") for batch in batches(since, BATCH))
    return {owners[word] for batch in words for (word,) in batch if word in owners}


def _barred_then(release: Release) -> list[int]:
    """Give the ids of the terms that could be no form of another when the release was made."""
    barred = release.lexicon.omissions.filter(state__in=BARRED).values("term")
    ids = release.study.terms.filter(text__in=barred).values_list("id", flat=True)
    return _kept(release, "barred", lambda: list(ids))


def _owners_of_forms(release: Release) -> dict[str, str]:
    def read() -> dict[str, str]:
        entries = columns_of(release.lexicon)
        owned = zip(entries.terms, entries.forms, strict=True)
        return {form: term for term, forms in owned for form in forms}

    return _kept(release, "forms", read)


def _describe_forms(_: int, terms: int) -> str:
    return f"The forms of {counted(terms, 'term')} have changed."


def _excluded_ratings(study: Study) -> int:
    """Count them as a release does."""
    is_finished = Exists(Term.objects.words().filter(pk=OuterRef("term"), state__in=FINISHED))
    is_excluded = Q(is_finished, stage=Stage.RATING, status=Judgement.Status.EXCLUDED)
    return Judgement.objects.uncounted(study).aggregate(n=Count("id", filter=is_excluded))["n"]


def _sum_up(terms: QuerySet[Term], twentieths: Any) -> tuple[ScoreChecksums, int | None]:
    """The database adds them up, which takes a fraction of the time that reading them would."""
    scattered = Cast("id", BigIntegerField()) * MULTIPLIER % FIRST_PRIME
    mixed = scattered * (F("id") + (twentieths + 20) * SCORE_STEP) % SECOND_PRIME
    sums = terms.aggregate(
        which=Sum("id", default=0),
        scores=Sum(mixed, default=0, output_field=BigIntegerField()),
        last_phrase=Max("phrase"),
    )
    return ScoreChecksums(*(int(sums[name]) for name in ScoreChecksums._fields)), sums[
        "last_phrase"
    ]


def _released(release: Release) -> ScoreChecksums:
    """A release's entries are its record of what it was made from."""

    def sum_up() -> ScoreChecksums:
        entries = release.lexicon.entries
        score = Subquery(entries.filter(term=OuterRef("text")).values("score"))
        terms = release.study.terms.filter(text__in=entries.values("term"))
        return _sum_up(terms, Cast(Round(score * 20), BigIntegerField()))[0]

    return ScoreChecksums(*_kept(release, "sums", sum_up))


def _kept(release: Release, name: str, work_out: Callable[[], Any]) -> Any:
    """A release never changes, so what follows from it is worked out once."""
    path = release.study.cache / "releases" / f"{release.key}-{name}.json"
    return json.loads(made_once(path, lambda: json.dumps(work_out()).encode()))


def _reworded(last_phrase: int | None, made: datetime) -> datetime:
    written = Phrase.objects.filter(pk=last_phrase or 0).values_list("created_at", flat=True)
    return max([made, *written])


def _describe_count(then: int, now: int) -> str:
    return f"It holds {counted(then, 'term')}, and the study has {now:,} ready."


def _describe_scores(then: ScoreChecksums, now: ScoreChecksums) -> str:
    if now.which != then.which:
        return "The terms that are ready are no longer the ones that it holds."
    return "The score of at least one term has changed."
