"""Deleting results and their inputs, and what depends on each."""

from collections.abc import Iterator
from typing import Any, ClassVar

from django.db.models import QuerySet
from django.dispatch import receiver
from django.urls import reverse

from analysis.kinds.evaluation.labelled_sets import usable_sets
from analysis.kinds.evaluation.predictions import usable_predictions
from analysis.models import (
    Analysis,
    LabelledSet,
    Predictions,
    Series,
    ShareLink,
    WordListVersion,
)
from analysis.series.storing import usable_series
from analysis.shared.running.prepared_lexicons import is_label_of
from analysis.uses import MODEL_PARAMETERS, results_using
from corpus.models import Upload
from lexicon.models import Lexicon
from studies import audit, signals
from studies.access import ANALYSTS, EDITORS
from studies.ending.dependents import Deletable, Dependent, Fate, dependents_of, dependents_of_all
from studies.models import Job, Member, Study

KEEPS_IT = "It keeps what it needs of this, and can still be run again."


class Results(Deletable):
    """A result goes with its job, which holds its record."""

    name = "analyses"
    model = Analysis
    roles = ANALYSTS
    page = "analyses"

    def among(self, study: Study) -> QuerySet[Analysis]:
        return study.analyses.all()

    def effect(self, thing: Analysis) -> str:
        return "This deletes the result with its tables, figures and record."

    def obstacle(self, actor: Member, thing: Analysis) -> str:
        if thing.job.is_active:
            return "This result is still being made. Let its job end, or cancel it."
        if not actor.is_admin and thing.job.started_by_id != actor.pk:
            return "Only an admin, or whoever started this result, can delete it."
        return ""

    def delete(self, actor: Member, thing: Analysis) -> str:
        self.delete_all(actor, [thing])
        return f"“{thing}” is deleted."

    def delete_all(self, actor: Member, things: list[Analysis]) -> None:
        stored = Analysis.objects.filter(pk__in=[each.pk for each in things])
        repeated = dict(stored.values_list("pk", "repeats"))
        # A run that stays now repeats the nearest earlier one that stays.
        for later in Analysis.objects.filter(repeats__in=stored).exclude(pk__in=repeated):
            while later.repeats_id in repeated:
                later.repeats_id = repeated[later.repeats_id]
            later.save(update_fields=["repeats"])
        stored.update(repeats=None)
        stored.delete()
        Job.objects.filter(pk__in=[each.job_id for each in things]).delete()
        for each in things:
            audit.record(actor, "Deleted a result", analysis=each.pk, title=str(each))


class KeptForResults(Deletable):
    """Such an input leaves the lists at once, and the disk when no result uses it."""

    roles = ANALYSTS
    noun: ClassVar[str]

    def effect(self, thing: Any) -> str:
        return "It will no longer be offered. Its data is deleted as soon as no result uses it."

    def delete(self, actor: Member, thing: Any) -> str:
        self.among(actor.study).filter(pk=thing.pk).update(is_removed=True)
        audit.record(actor, f"Removed {self.noun}", name=thing.name)
        return f"{thing} is removed."


class StoredSeries(KeptForResults):
    name = "series"
    model = Series
    noun = "a series"
    page = "series-list"

    def among(self, study: Study) -> QuerySet[Series]:
        return usable_series(study)


class LabelledSets(KeptForResults):
    name = "labelled"
    model = LabelledSet
    noun = "labelled texts"
    page = "labelled-sets"

    def among(self, study: Study) -> QuerySet[LabelledSet]:
        return usable_sets(study)

    def effect(self, thing: LabelledSet) -> str:
        if thing.round_id:
            return "It will no longer be offered. Its round keeps the sentences and their ratings."
        return super().effect(thing)


class StoredPredictions(KeptForResults):
    name = "predictions"
    model = Predictions
    noun = "predictions"
    page = "labelled-sets"

    def among(self, study: Study) -> QuerySet[Predictions]:
        return usable_predictions(study)


class WordListVersions(Deletable):
    """An earlier version can go. The newest is what the next edit starts from."""

    name = "word-lists"
    model = WordListVersion
    roles = EDITORS
    page = "word-lists"
    key = "number"

    def among(self, study: Study) -> QuerySet[WordListVersion]:
        return study.word_list_versions.all()

    def effect(self, thing: WordListVersion) -> str:
        return "This deletes one version of the aspect vocabulary. The others keep their words."

    def obstacle(self, actor: Member, thing: WordListVersion) -> str:
        if not self.among(thing.study).filter(number__gt=thing.number).exists():
            return "The current version cannot be deleted. Edit it, or restore another first."
        return ""

    def delete(self, actor: Member, thing: WordListVersion) -> str:
        self.among(actor.study).filter(pk=thing.pk).delete()
        audit.record(actor, "Deleted a version of the aspect vocabulary", version=thing.number)
        return f"{thing} of the aspect vocabulary is deleted."


@dependents_of(Lexicon)
def made_with_lexicon(lexicon: Lexicon) -> Iterator[Dependent]:
    """Find the results that counted its words, and the lexicons that were fitted from them."""
    study, results = lexicon.study, lexicon.study.analyses.filter(lexicons=lexicon)
    for result in results.select_related("job").order_by("pk"):
        yield Dependent.of(result, Fate.GOES, "This result holds its words.")
    # An origin names its source as the result labelled it, and may have outlived that result.
    unrelated = set(study.analyses.exclude(lexicons=lexicon).values_list("pk", flat=True))
    for fitted in study.lexicons.filter(origin__has_key="from", pk__gt=lexicon.pk):
        if (
            is_label_of(lexicon, fitted.origin["from"])
            and fitted.origin["analysis"] not in unrelated
        ):
            yield Dependent.of(fitted, Fate.GOES, "This lexicon was fitted from its words.")


@dependents_of_all(Analysis)
def made_from_results(results: list[Analysis]) -> Iterator[Dependent]:
    """Find the results that read their models, and what was saved from them."""
    study, by_id = results[0].study, {each.pk: each for each in results}
    for result in results:
        if parameter := MODEL_PARAMETERS.get(result.kind):
            for later in results_using(study, parameter, result.pk):
                yield Dependent.of(later, Fate.GOES, f"This result is built on “{result}”.")
    for lexicon in study.lexicons.filter(origin__has_key="analysis"):
        if source := by_id.get(lexicon.origin["analysis"]):
            yield Dependent.of(lexicon, Fate.STAYS, f"This lexicon was saved from “{source}”.")
    for series in usable_series(study):
        if source := by_id.get(series.source_analysis or 0):
            yield Dependent.of(series, Fate.STAYS, f"This series was made from “{source}”.")


@dependents_of(Series)
def made_with_series(series: Series) -> Iterator[Dependent]:
    """Find the results that read a series."""
    for result in results_using(series.study, "series", series.pk):
        yield Dependent.of(result, Fate.STAYS, KEEPS_IT)


@dependents_of(LabelledSet)
def made_with_labels(labelled: LabelledSet) -> Iterator[Dependent]:
    """Find the results that read a labelled set, and the predictions for its texts."""
    for result in results_using(labelled.study, "labelled", labelled.pk):
        yield Dependent.of(result, Fate.STAYS, KEEPS_IT)
    page = reverse("predictions", args=[labelled.study.slug, labelled.pk])
    for given in labelled.predictions.filter(is_removed=False):
        yield Dependent(given.name, Fate.GOES, "These predictions are for its texts.", page, given)


@dependents_of(Predictions)
def made_with_predictions(given: Predictions) -> Iterator[Dependent]:
    """Find the evaluations that judged predictions."""
    for result in results_using(given.labelled.study, "predictions", given.pk):
        yield Dependent.of(result, Fate.STAYS, KEEPS_IT)


@dependents_of(WordListVersion)
def made_with_word_lists(version: WordListVersion) -> Iterator[Dependent]:
    """Find the results that were scored with this version."""
    for result in results_using(version.study, "word_lists", version.number):
        yield Dependent.of(result, Fate.GOES, "This result was scored with these lists.")


@dependents_of(Upload)
def made_from_upload(upload: Upload) -> Iterator[Dependent]:
    """Find the results that read an upload's documents."""
    for result in results_using(upload.study, "uploads", upload.pk):
        note = "It keeps its tables, but cannot be run again or quote these documents."
        yield Dependent.of(result, Fate.STAYS, note)


@dependents_of(Lexicon)
@dependents_of(Series)
@dependents_of(WordListVersion)
def standing_on(thing: Lexicon | Series | WordListVersion) -> Iterator[Dependent]:
    """Find the standing indices whose next update needs this."""
    indices = thing.study.standing_indices
    if isinstance(thing, Lexicon):
        users = indices.filter(lexicons=thing)
    elif isinstance(thing, Series):
        users = indices.filter(parameters__recessions=thing.pk)
    else:
        users = indices.filter(parameters__word_lists=thing.number)
    for index in users:
        note = "This standing index needs it. Change the index or delete it first."
        yield Dependent(index.name, Fate.BLOCKS, note, index.get_absolute_url())


@dependents_of(Upload)
def standing_on_documents(upload: Upload) -> Iterator[Dependent]:
    """Find the standing indices that read an upload's documents."""
    for index in upload.study.standing_indices.all() if upload.is_imported else ():
        if upload.pk in (index.parameters.get("uploads") or [upload.pk]):
            note = "This standing index gets a new vintage without these documents."
            yield Dependent(index.name, Fate.STAYS, note, index.get_absolute_url())


@dependents_of(Study)
def shared_indices(study: Study) -> Iterator[Dependent]:
    """Point out each standing index that others may be following by its link."""
    for index in study.standing_indices.exclude(link=None):
        note = "Its link stops working."
        yield Dependent(f"{index} is shared", Fate.GOES, note, index.get_absolute_url())


@receiver(signals.study_deleted)
def close_links(study: Study, **_: Any) -> None:
    """End the links at once, since the job may not reach their rows for a while."""
    ShareLink.objects.filter(index__study=study).delete()
