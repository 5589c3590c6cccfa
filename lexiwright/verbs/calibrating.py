"""Fitting a lexicon to labelled texts, without a study."""

from collections.abc import Sequence

from lexiwright.dimensions import Dimension
from lexiwright.measures.calibration.calibrating import Calibration, calibrate
from lexiwright.measures.catalogue import OPINION_MEASURES, common_dimension, measure_on
from lexiwright.measures.evaluation.labelled import PREDICTION_COLUMNS
from lexiwright.progress import progress
from lexiwright.verbs.evaluating import LABEL_OPTIONS, load_labels
from lexiwright.verbs.given import Given
from lexiwright.verbs.inputs import load_lexicon, load_word_lists, needs_aspect, no_lexicon
from lexiwright.wording import repeats_numbered

SET_OPTIONS = [each for each in LABEL_OPTIONS if each != PREDICTION_COLUMNS]


def calibrate_lexicon(
    labelled: Sequence[Given],
    lexicon: Given | None,
    *,
    measure: str | None,
    dimension: Dimension | None,
    forms: bool,
    concepts: Given | None,
    word_lists: Given | None,
    seed: int,
) -> tuple[Calibration, Dimension]:
    """Fit a lexicon to one or more labelled sets, and give the dimension that they share."""
    interface, reads_opinions = labelled[0].interface, measure in OPINION_MEASURES
    if (word_lists or concepts) and not reads_opinions:
        raise needs_aspect(interface)
    if not (lexicon or reads_opinions):
        raise no_lexicon(interface)
    loaded = [load_lexicon(lexicon, forms, dimension=dimension)] if lexicon else []
    read = [load_labels(file, loaded, dimension) for file in labelled]
    sets = dict(zip(repeats_numbered([file.name for file in labelled]), read, strict=True))
    dimension = common_dimension(((n, own.dimension) for n, own in sets.items()), read[0].dimension)
    lists = load_word_lists(word_lists, concepts, dimension, interface) if reads_opinions else None
    with progress("Calibrating") as report:
        done = calibrate(
            {name: own.rows for name, own in sets.items()},
            loaded[0].entries if loaded else None,
            measure_on(dimension, measure),
            lists=lists,
            seed=seed,
            report=report,
        )
    interface.say(*done.warnings)
    if done.is_better and measure:
        use = interface.option("measure", measure)
        interface.say(f"The lexicon is model-fitted. Use it with {use}.")
    return done, dimension
