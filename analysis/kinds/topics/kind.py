"""The kind `topics`: what it is called, and what it is made of."""

from pathlib import Path

from analysis.kinds.topics.curation import edited_tables
from analysis.kinds.topics.form import TopicsForm
from analysis.shared.kind import AnalysisKind, parts_in

KIND = AnalysisKind(
    "Topics",
    "Find the topics that your corpus is about (by LDA), with help in choosing their number.",
    TopicsForm,
    parts_in(__package__, "sections:Topics"),
    job="model",
    more_data=("corpus", "add documents to the corpus"),
    edited_tables=edited_tables,
    next_steps=Path(__file__).with_name("next_steps.html"),
)
