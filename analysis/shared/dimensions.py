"""On which dimension an analysis works, and which measures a study offers."""

from collections.abc import Iterable

from lexicon.models import Lexicon
from lexiwright.dimensions import Dimension
from lexiwright.errors import InputError
from lexiwright.measures.catalogue import Measure, common_dimension, described, measure_on
from lexiwright.text.languages.english_check import ASPECT, require_english
from studies.models import Study


def dimension_of(lexicons: Iterable[Lexicon], study: Study) -> Dimension:
    """Give the lexicons' one dimension, or the study's where there is no lexicon."""
    return common_dimension(((each.name, each.dimension) for each in lexicons), study.dimension)


def can_read_opinions(study: Study, dimension: Dimension) -> bool:
    """Say whether the aspect measure can score on this dimension in this study."""
    return dimension == study.dimension and study.is_english


def measure_in(study: Study, dimension: Dimension, name: str | None) -> Measure:
    """Find a measure for scores on this dimension. One that reads opinions needs the study's."""
    measure = measure_on(dimension, name)
    if measure.reads_opinions:
        require_english(study.language, ASPECT)
    if measure.reads_opinions and dimension != study.dimension:
        raise InputError(
            f"The aspect measures read the study’s aspect vocabulary, which is for "
            f"{described(study.dimension)} and not for {described(dimension)}. Choose another "
            "measure."
        )
    return measure
