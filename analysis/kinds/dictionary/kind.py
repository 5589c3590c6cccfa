"""The kind `dictionary`: what it is called, and what it is made of."""

from pathlib import Path

from analysis.kinds.dictionary.form import DictionaryForm
from analysis.shared.kind import AnalysisKind, parts_in

KIND = AnalysisKind(
    "Uncertainty dictionary",
    "Start from a few words, such as “uncertain”, and find others that your corpus uses alike.",
    DictionaryForm,
    parts_in(__package__, "sections:DictionarySection"),
    job="model",
    more_data=("corpus", "add documents to the corpus"),
    next_steps=Path(__file__).with_name("next_steps.html"),
)
