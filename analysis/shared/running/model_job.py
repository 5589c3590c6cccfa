"""The job behind analyses that train a model, and so hold their documents all at once."""

from typing import Any, cast

from analysis.shared.running.jobs import AnalysisJob
from analysis.shared.running.trained_part import TrainedPart
from lexiwright.versions import TRAINING_LIBRARIES, installed_versions
from studies.jobs.kinds import Plan
from studies.models import Job


class ModelJob(AnalysisJob):
    """Its kind has one part, which trains in pieces. If it cannot, the job fails."""

    name = "model"
    length = Job.Length.LONG
    shares = (0.01, 0.94, 0.05)

    @property
    def part(self) -> TrainedPart:
        """Give the kind's only part."""
        return cast("TrainedPart", self.parts[0])

    def plan(self) -> Plan:
        """Let the part cut up the work, and note the chunks that every piece reads."""
        facts: dict[str, Any] = {"corpus": ""}
        if "uploads" in self.job.analysis.parameters:
            scan = super().plan()
            facts = scan.facts | {"chunks": [chunk for piece in scan.pieces for chunk in piece]}
        return Plan(self.part.pieces(), facts)

    def work(self, piece: Any) -> Any:
        """Have the part train one piece."""
        self.run.report = self.report
        return self.part.work(piece)

    def _gather(self, results: list[Any]) -> None:
        self.part.take_results(results)

    def _text_size(self) -> dict[str, int]:
        return self.part.outcome.get("text", {})

    def _record(self) -> dict[str, Any]:
        record = super()._record() | {"versions": installed_versions(TRAINING_LIBRARIES)}
        return record | {"edits": self.part.edits}
