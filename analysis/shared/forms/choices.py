"""What a study offers to the fields of its analysis forms."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import Any

from analysis.kinds.evaluation.labelled_sets import usable_sets
from analysis.kinds.evaluation.predictions import usable_predictions
from analysis.series.storing import usable_series
from corpus.models import Upload
from corpus.queries import candidates_of
from corpus.storage import names_in
from lexicon.lexicons import told_apart, usable_lexicons
from lexiwright.dimensions import Dimension
from lexiwright.measures.catalogue import SIGNED_MEASURES, measures_on
from studies.models import Job, Study

Options = list[tuple[Any, str]]


class Choices:
    def __init__(self, study: Study) -> None:
        self.study = study

    @cached_property
    def _lexicons(self) -> list[Any]:
        return list(usable_lexicons(self.study).order_by("pk"))

    @cached_property
    def _series(self) -> list[Any]:
        return list(usable_series(self.study))

    @cached_property
    def _uploads(self) -> list[Upload]:
        return list(self.study.uploads.filter(is_imported=True).order_by("pk"))

    def lexicons(self) -> Options:
        """Offer the lexicons in use, oldest first."""
        return told_apart(self._lexicons)

    def categories(self) -> Options:
        """Offer every category that any of the lexicons has."""
        names = {name for lexicon in self._lexicons for name in lexicon.categories}
        return [(name, name) for name in sorted(names)]

    def measured_series(self) -> Options:
        """Offer the series that hold more than zeros and ones."""
        return [(each.pk, each.name) for each in self._series if not each.is_binary]

    def series(self) -> Options:
        """Offer all the series."""
        return [(each.pk, each.name) for each in self._series]

    def indicators(self) -> Options:
        """Offer the series of zeros and ones."""
        return [(each.pk, each.name) for each in self._series if each.is_binary]

    def daily_series(self) -> Options:
        """Offer the series that have a value for each day or trading day."""
        return [(each.pk, each.name) for each in self._series if each.frequency == "day"]

    def word_list_versions(self) -> Options:
        """Offer the versions of the word lists for the study's dimension, newest first."""
        versions = self.study.word_list_versions.defer("entries", "concepts")
        return [
            (each.number, str(each)) for each in versions if each.dimension == self.study.dimension
        ]

    def labelled_sets(self) -> Options:
        """Offer the labelled sets that have not been removed."""
        return list(usable_sets(self.study).values_list("pk", "name"))

    def predictions(self) -> Options:
        """Offer other scorers' predictions, each with the labelled texts that it is for."""
        given = usable_predictions(self.study).select_related("labelled")
        return [(each.pk, f"{each} (for {each.labelled})") for each in given]

    def signed_measures(self) -> Options:
        """Offer the measures that tell one end of a scale from the other."""
        return [(name, label) for name, label in self.measures() if name in SIGNED_MEASURES]

    def measures(self) -> Options:
        """Offer the measures of the study's dimension, and of any other that a lexicon has."""
        labels = defaultdict(list)
        for dimension in (self.study.dimension, *(each.dimension for each in self._lexicons)):
            for name, measure in measures_on(dimension).items():
                if dimension == self.study.dimension or not measure.reads_opinions:
                    labels[name].append(measure.label)
        return [(name, " or ".join(dict.fromkeys(own))) for name, own in labels.items()]

    def likely_dimension(self, ticked: Collection[object]) -> Dimension:
        """Give the dimension of the lexicons that a form starts with.

        With none ticked it is the study's, unless all the lexicons have others.
        """
        ids = set(map(str, ticked))
        likely = [each for each in self._lexicons if str(each.pk) in ids] or self._lexicons
        dimensions = [each.dimension for each in likely] or [self.study.dimension]
        return self.study.dimension if self.study.dimension in dimensions else dimensions[0]

    def topic_models(self) -> Options:
        """Offer the finished topic models, newest first."""
        return self._finished("topics")

    def dictionaries(self) -> Options:
        """Offer the finished uncertainty dictionaries, newest first."""
        return self._finished("dictionary")

    def _finished(self, kind: str) -> Options:
        done = self.study.analyses.filter(kind=kind, job__state=Job.State.DONE).order_by("-pk")
        return [(pk, f"{title} (no. {pk})") for pk, title in done.values_list("pk", "job__title")]

    def uploads(self) -> Options:
        """Offer the uploads that have been imported."""
        return [(upload.pk, upload.name) for upload in self._uploads]

    def concepts(self) -> Options:
        """Offer the concepts that extraction found, or all of them before any extraction."""
        mentioned = candidates_of(self.study).filter(is_concept__in=[True])
        # The aspect measures need no extraction.
        concepts = mentioned if mentioned.exists() else self.study.concepts.all()
        return [(term, term) for term in sorted(concepts.values_list("term", flat=True))]

    def sources(self) -> Options:
        """Offer the sources that the documents name."""
        return self._named("source")

    def sections(self) -> Options:
        """Offer the sections that the documents name."""
        return self._named("section")

    def _named(self, column: str) -> Options:
        names = {name for upload in self._uploads for name in names_in(upload)[column]}
        return [(name, name) for name in sorted(names - {""}, key=str.casefold)]
