"""What the parts that train a model share."""

from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from analysis.shared.running.part import Part
from analysis.shared.running.run import Run
from lexiwright.text.arrays.training_documents import Documents, check_size, join_documents
from lexiwright.topics.model import NamedTopics
from studies.errors import Refused
from studies.files import save

S = TypeVar("S")
COLUMNS = ("title", "text", "date", "time", "source")


class TrainedPart(Part):
    """`work` does the long part, in any worker. `outcome` is what its first piece returned."""

    least_lexicons = 0

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.folder = run.analysis.folder
        self.outcome: dict[str, Any] = {}
        details = run.analysis.job.parameters
        self.edits = {name: details[name] for name in ("topics", "terms") if name in details}

    def pieces(self) -> list[Any]:
        """List the pieces that workers may share. Most models train in one."""
        return [0]

    def work(self, piece: Any) -> dict[str, Any]:
        """Train one piece, and give what JSON can hold. Tables go through `hand_over`."""
        raise NotImplementedError

    def take_results(self, results: list[dict[str, Any]]) -> None:
        """Take in the pieces' results before the exhibits are made."""
        self.outcome = results[0]

    def settings(self, kind: type[S], **given: Any) -> S:
        """Fill a dataclass of settings from the parameters of the same names."""
        names = [field.name for field in fields(kind)]  # type: ignore[arg-type]
        return kind(**{name: self.parameters[name] for name in names} | given)

    @cached_property
    def documents(self) -> Documents:
        """Read all the chosen documents into memory."""
        narrowing = ("since", "until", "sources", "sections", "skip_sections")
        if not any(map(self.parameters.get, narrowing)):
            check_size(self.run.facts["words"])
        chosen = (self.run.passages(chunk, place) for chunk, place in self.run.facts["chunks"])
        batches = (each.files.read_documents(*COLUMNS).take(each.rows) for each in chosen)
        with_titles = self.parameters.get("titles", False)
        return join_documents(batches, with_titles=with_titles, language=self.run.study.language)

    def text_size(self) -> dict[str, Any]:
        """Count the documents and words, for the record."""
        undated = int(self.documents.table["date"].isna().sum())
        words = len(self.documents.words.ids)
        return {"text": {"documents": len(self.documents), "words": words, "undated": undated}}

    def named_topics(self) -> NamedTopics | None:
        """Give the chosen topic model, if any, as people had edited it when the analysis began."""
        if not (topics := self.edits.get("topics")):
            return None
        model = self.run.study.analyses.get(pk=self.parameters["topic_model"])
        if model.record["documents_checksum"] != self.documents.checksum:
            raise Refused(
                "The documents have changed since the topics were found. Run those again."
            )
        return NamedTopics(
            pd.read_parquet(model.folder / "assignments.parquet"),
            {each["topic"]: each["name"] for each in topics},
            {each["topic"] for each in topics if each["is_excluded"]},
        )

    def draft(self, name: str) -> Path:
        """Name a file for the last step to read. The job's clean-up removes it."""
        return self.folder / "tallies" / name

    def hand_over(self, **tables: pd.DataFrame) -> None:
        """Leave tables for the last step, which may run in another worker."""
        for name, table in tables.items():
            save(self.draft(f"{name}.parquet"), table.to_parquet())

    def handed(self, name: str) -> pd.DataFrame:
        """Read a table that `hand_over` left."""
        return pd.read_parquet(self.draft(f"{name}.parquet"))
