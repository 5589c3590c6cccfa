"""The kind `drift`: what it is called, and what it is made of."""

from pathlib import Path

from analysis.kinds.drift.curation import MOST_SENT_TO_RATING
from analysis.kinds.drift.figures import stored_word_figure, tracked_words
from analysis.kinds.drift.form import DriftForm
from analysis.shared.kind import AnalysisKind, Charts, parts_in

KIND = AnalysisKind(
    "Drift",
    "Which of a lexicon’s words have changed their meaning over time, or differ between sources.",
    DriftForm,
    parts_in(__package__, "sections:DriftSection"),
    job="model",
    more_data=("corpus", "add documents to the corpus"),
    next_steps=Path(__file__).with_name("next_steps.html"),
    next_steps_context={"most_sent": MOST_SENT_TO_RATING},
    charts=Charts(
        "Any word that occurs in every period and source. Those that drifted are listed first.",
        tracked_words,
        stored_word_figure,
    ),
)
