"""The kind `coverage`: what it is called, and what it is made of."""

from analysis.kinds.coverage.form import CoverageForm
from analysis.shared.kind import AnalysisKind, parts_in

COVERAGE = parts_in(__package__, "sections:Coverage")
AGREEMENT = parts_in(__package__, "overlap:Overlap", "sentences:Sentences")

KIND = AnalysisKind(
    "Coverage and agreement",
    "How much text each lexicon reaches, and whether they score words and sentences alike.",
    CoverageForm,
    COVERAGE + AGREEMENT,
    more_data=("lexicons", "import a lexicon"),
)
