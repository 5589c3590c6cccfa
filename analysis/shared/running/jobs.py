"""The job behind every analysis: one pass over the corpus in pieces, then each part's exhibits."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from pkgutil import resolve_name
from typing import Any

import pandas as pd
import pyarrow as pa
from django.core.exceptions import ObjectDoesNotExist
from django.urls import reverse

from analysis.kinds.catalogue import ANALYSIS_KINDS
from analysis.shared.results.exhibits import Note, Table
from analysis.shared.running.language_notes import LanguageNotes
from analysis.shared.running.part import Part
from analysis.shared.running.run import LATER_ENTRIES, Run
from analysis.shared.running.scoring import CHUNKS_PER_STEP, Scoring
from analysis.word_lists.versions import describe_version
from corpus import storage
from corpus.queries import checksum, chunks_of, current_extraction
from lexiwright.errors import InputError
from lexiwright.measures.tallies import Tally, add_up
from lexiwright.versions import SCORING_LIBRARIES, installed_versions
from studies.access import ANALYSTS
from studies.database.bulk import batches
from studies.errors import Refused
from studies.files import save
from studies.jobs.kinds import JobKind, Plan
from studies.models import Job

# What explaining a point needs later.
KEPT = ("chunks", "days", "entries", LATER_ENTRIES)


class AnalysisJob(JobKind):
    name = "analysis"
    roles = ANALYSTS
    has_settings = True
    shares = (0.02, 0.38, 0.6)

    @cached_property
    def run(self) -> Run:
        """Give the inputs and findings that the parts share."""
        return Run(self.job.analysis, self.job.plan)

    @cached_property
    def parts(self) -> list[Part]:
        """List the parts that apply to these parameters."""
        return [part for part in self.all_parts if part.applies()]

    @cached_property
    def all_parts(self) -> list[Part]:
        """Load every part of the analysis's kind, and the notes that any kind may need."""
        own = map(resolve_name, ANALYSIS_KINDS[self.job.analysis.kind].parts)
        return [part(self.run) for part in (*own, LanguageNotes)]

    def settings_page(self) -> str:
        """Lead to the analysis's form, filled in as it was, unless the analysis is deleted."""
        if (analysis := self.study.analyses.filter(job=self.job).first()) is None:
            return ""
        form = [self.study.slug, analysis.kind]
        return reverse("new-analysis", args=form, query={"like": analysis.pk})

    def plan(self) -> Plan:
        """Share out the chosen chunks, and note the corpus and phrases that they hold."""
        parameters = self.job.analysis.parameters
        uploads = self.study.uploads.filter(pk__in=parameters["uploads"], is_imported=True)
        if len(uploads) < len(parameters["uploads"]):
            raise Refused(
                "An upload that this analysis reads has been removed. Change its settings."
            )
        chunks = chunks_of(self.study).filter(upload__in=uploads)
        facts: dict[str, Any] = {
            "corpus": checksum(list(chunks.values_list("checksum", flat=True))),
            "words": sum(upload.words for upload in uploads),
        }
        is_parsed = bool(parameters.get("word_lists"))
        if parameters.get("scope") == "phrases" and not is_parsed:
            if (extraction := current_extraction(self.study)) is None:
                raise Refused("There are no phrases yet. An admin can extract candidates.")
            facts["extraction"] = extraction.key
        places = list(chunks.values_list("pk", "place"))
        if is_parsed:
            facts["warnings"] = Scoring(self.study, parameters).check_language(
                self._in_turn(places)
            )
        # Parsing takes seconds for each chunk, which workers had better share.
        size = 1 if is_parsed else CHUNKS_PER_STEP
        return Plan(batches(places, size), facts)

    def _in_turn(self, places: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
        for each in places:
            self.report(0)  # Stops here if the job has been cancelled.
            yield each

    def scan(self, piece: list[tuple[int, str]]) -> Iterator[Tally]:
        """Pass over a piece's chunks, and yield what the run and each part collect."""
        for chunk, place in self._in_turn(piece):
            if len((passages := self.run.passages(chunk, place)).rows):
                yield from self.run.scan(passages)
                for part in self.parts:
                    yield from part.scan(passages)

    def work(self, piece: list[tuple[int, str]]) -> list[tuple[str, tuple[str, ...], str]]:
        """Add up a piece's tallies, and leave them in files for the last step."""
        written = []
        for name, columns, keys in add_up(self.scan(piece)).values():
            file = f"tallies/{piece[0][0]}-{name}.parquet"
            storage.write(pa.table(columns), self.job.analysis.folder / file)
            written.append((name, keys, file))
        return written

    def finish(self, results: list[Any]) -> dict[str, Any]:
        """Combine the pieces, store each part's exhibits, and give the record."""
        self._gather(results)
        folder, digest = self.job.analysis.folder, hashlib.sha256()
        sections: list[dict[str, Any]] = []
        for done, part in enumerate(self.parts):
            self.run.report = partial(self._report_part, done)
            self.run.report(0)
            if exhibits := list(self._store_exhibits(part, digest)):
                section = {"title": part.title, "exhibits": exhibits}
                sections = [section, *sections] if part.comes_first else [*sections, section]
        save(folder / "result.json", json.dumps({"layout": 1, "sections": sections}).encode())
        return self._record() | {"results_checksum": digest.hexdigest()}

    def _report_part(self, done: int, fraction: float) -> None:
        self.report((done + fraction) / len(self.parts))

    def _gather(self, results: list[Any]) -> None:
        folder = self.job.analysis.folder
        tallies = (
            Tally(name, dict(pd.read_parquet(folder / file).items()), tuple(keys))  # type: ignore[arg-type]
            for written in results
            for name, keys, file in written
        )
        found = {name: pd.DataFrame(dict(each.columns)) for name, each in add_up(tallies).items()}
        if not found:
            raise Refused("No text matches the chosen dates, sources, sections and concepts.")
        self.run.found = found
        for name in found.keys() & KEPT:
            save(folder / "found" / f"{name}.parquet", found[name].to_parquet())

    def _store_exhibits(self, part: Part, digest: Any) -> Iterator[dict[str, Any]]:
        where = (self.job.analysis.folder, self.job.analysis.is_simulated)
        if part is self.parts[0]:
            yield from (Note(text).store(*where) for text in self.run.notes_on_pairs())
        try:
            for exhibit in part.exhibits():
                if isinstance(exhibit, Table):
                    # Six digits, because machines differ in the last ones.
                    digest.update(
                        exhibit.data.to_csv(
                            index=False, float_format="%.6g", lineterminator="\n"
                        ).encode()
                    )
                yield exhibit.store(*where)
        except InputError as problem:
            yield Note(str(problem), is_problem=True).store(*where)

    def _text_size(self) -> dict[str, int]:
        if not ("days" in self.run.found and self.run.lexicons):
            return {}
        days = self.run.rows("days", self.run.lexicons[0])
        text = {name: int(days[name].sum()) for name in ("documents", "words")}
        return text | {"undated": int(days.loc[days["date"].isna(), "documents"].sum())}

    def _record(self) -> dict[str, Any]:
        analysis, plan = self.job.analysis, self.job.plan
        series = self.study.series.filter(pk__in=self.job.parameters["series"]).order_by("pk")
        return {
            "kind": analysis.kind,
            "parameters": analysis.parameters,
            "settings": self.job.parameters["settings"],
            "text": self._text_size(),
            "left_out": [
                part.title
                for part in self.all_parts
                if part.needs and not analysis.parameters[part.needs]
            ],
            "inputs": {
                "corpus": plan["corpus"],
                "phrases": plan.get("extraction", ""),
                "lexicons": list(analysis.lexicons.order_by("pk").values("id", "name", "checksum")),
                "series": list(series.values("id", "name", "checksum", "holds")),
                **describe_version(self.study, analysis.parameters.get("word_lists")),
            },
            "is_simulated": analysis.is_simulated,
            "versions": installed_versions(SCORING_LIBRARIES),
        }

    def publish(self, finished: dict[str, Any]) -> dict[str, Any]:
        """Let each part write to the database and add to the record."""
        for part in self.parts:
            finished |= part.publish()
        return finished

    def clean_up(self) -> None:
        """Remove the pieces' files, or all of a result that was never finished."""
        # A result that has been deleted is known only to a step that was still working on it.
        with suppress(ObjectDoesNotExist):
            folder = self.run.analysis.folder
            is_done = self.job.state == Job.State.DONE
            shutil.rmtree(folder / "tallies" if is_done else folder, ignore_errors=True)
