"""The job that updates a standing index: it scores what is new, and adds a vintage."""

import secrets
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from django.urls import reverse
from django.utils import timezone

from analysis.models import StandingIndex, Vintage
from analysis.shared.running.scoring import CHUNKS_PER_STEP
from analysis.standing.chart import keep_names
from analysis.standing.following import UPDATE, start_update
from analysis.standing.scoring import Span, StandingScoring, chosen_chunks, recipe_of
from analysis.standing.vintages import draft_vintage, latest_vintage
from corpus.models import Chunk
from lexiwright.econometrics.periods import periods_of
from lexiwright.measures.base_periods import usual_base
from lexiwright.wording import counted
from studies.access import ANALYSTS
from studies.database.bulk import batches
from studies.database.locks import locked
from studies.errors import Refused
from studies.files import save
from studies.jobs.kinds import JobKind, Plan
from studies.models import Job

# Scoring this many words takes less time than handing them to another worker.
WORDS_AT_ONCE, PARSED_WORDS_AT_ONCE = 2_000_000, 20_000


def is_behind(index: StandingIndex) -> bool:
    """Say whether the documents or the settings are no longer those of the last update."""
    places = chosen_chunks(index.study, index.parameters).values_list("place", flat=True)
    then = (index.scored.get("parameters"), index.scored.get("recipe"))
    if then != (index.parameters, recipe_of(index.parameters)):
        return True
    return set(places) != index.scored["chunks"].keys()


def undated_note(index: StandingIndex) -> str:
    """Say how many documents can never join a period, or give "" if all have dates."""
    uploads = index.study.uploads.filter(is_imported=True)
    if chosen := index.parameters["uploads"]:
        uploads = uploads.filter(pk__in=chosen)
    if undated := sum(each.undated for each in uploads.only("study", "documents", "months")):
        return (
            f"The chart and the latest value leave out {counted(undated, 'document')} with no date."
        )
    return ""


class UpdateJob(JobKind):
    name = UPDATE
    roles = ANALYSTS
    has_settings = True
    length = Job.Length.BRIEF
    shares = (0.02, 0.88, 0.1)

    @cached_property
    def index(self) -> StandingIndex:
        """Find the index, as it is when this step begins."""
        return self._find_index()

    def settings_page(self) -> str:
        """Lead to the index's settings, unless it is deleted."""
        index = self._stored_index()
        return reverse("standing-settings", args=[self.study.slug, index.pk]) if index else ""

    def _stored_index(self) -> StandingIndex | None:
        return self.study.standing_indices.filter(pk=self.job.parameters["index"]).first()

    def _find_index(self) -> StandingIndex:
        index = self._stored_index()
        if index is None:
            raise Refused("This standing index has been deleted.")
        return index

    @cached_property
    def scoring(self) -> StandingScoring:
        """Score by the settings that the job was planned with."""
        return StandingScoring(self.study, self.job.plan["parameters"])

    def _scored_already(self, parameters: dict[str, Any]) -> dict[str, Span]:
        scored = self.index.scored
        return scored["chunks"] if scored.get("recipe") == recipe_of(parameters) else {}

    def plan(self) -> Plan:
        """Share out the chunks that have no sums yet, or leave a few to the last step."""
        parameters = self.index.parameters
        scoring, done = StandingScoring(self.study, parameters), self._scored_already(parameters)
        chunks = chosen_chunks(self.study, parameters).values_list("pk", "place", "words")
        new = {pk: words for pk, place, words in chunks if place not in done}
        facts = {"parameters": parameters, "settings": self.index.settings, "chunks": list(new)}
        if parameters.get("word_lists") and new and not done:
            facts["warnings"] = scoring.check_language((c.pk, c.place) for c in self._chunks(new))
        if sum(new.values()) <= (PARSED_WORDS_AT_ONCE if scoring.parses else WORDS_AT_ONCE):
            return Plan(facts=facts)
        pieces = batches(list(new), 1 if scoring.parses else CHUNKS_PER_STEP)
        return Plan(pieces, facts | {"chunks": []})

    def _chunks(self, wanted: Any) -> Iterator[Chunk]:
        for _, chunk in sorted(Chunk.objects.in_bulk(wanted).items()):
            self.report(0)  # Stops here if the job has been cancelled.
            yield chunk

    def _draft(self, name: str) -> Path:
        return self.index.folder / f"job-{self.job.pk}-{name}.parquet"

    def work(self, piece: list[int]) -> tuple[str, dict[str, Span]]:
        """Score some chunks, and leave their sums in a file for the last step."""
        sums, spans = self.scoring.score(self._chunks(piece))
        save(self._draft(name := str(piece[0])), sums.to_parquet())
        return name, spans

    def finish(self, results: list[Any]) -> tuple[dict[str, Any], Vintage | None]:
        """Join the new sums to those that still hold, and draft a vintage if anything differs."""
        parameters, scored = self.scoring.parameters, self.index.scored
        done = self._scored_already(parameters)
        present = set(chosen_chunks(self.study, parameters).values_list("place", flat=True))
        kept = {place: span for place, span in done.items() if place in present}
        last, added = self.scoring.score(self._chunks(self.job.plan["chunks"]))
        parts = [self._kept_sums(kept)]
        for name, spans in results:
            parts.append(pd.read_parquet(self._draft(name)))
            added |= spans
        parts = [part for part in (*parts, last) if len(part)]
        sums = pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()
        earlier = latest_vintage(self.index)
        has_new_settings = earlier is None or parameters != earlier.record["parameters"]
        if has_new_settings and len(sums) and not parameters["base_to"]:
            parameters = parameters | self._usual_base(sums)

        file = self._draft(f"sums-{secrets.token_hex(4)}")
        save(file, sums.to_parquet())
        spans, recipe = kept | added, recipe_of(parameters)
        state = {"parameters": parameters, "recipe": recipe, "chunks": spans, "file": file.name}
        before = scored.get("chunks", {})
        news = {
            "documents": sum(span["documents"] for span in spans.values()),
            "added": sum(spans[place]["documents"] for place in spans.keys() - before.keys()),
            "removed": sum(before[place]["documents"] for place in before.keys() - spans.keys()),
        }
        is_same = (scored.get("parameters"), scored.get("recipe")) == (parameters, recipe)
        if (is_same and not (news["added"] or news["removed"])) or not (earlier or len(sums)):
            return state, None
        scoring = StandingScoring(self.study, parameters)
        facts = {"settings": self.job.plan["settings"], "recipe": recipe}
        return state, draft_vintage(self.index, scoring, sums, earlier, facts, **news)

    def _kept_sums(self, kept: dict[str, Span]) -> pd.DataFrame:
        """Documents leave the corpus only with their whole upload."""
        if not any(span["documents"] for span in kept.values()):
            return pd.DataFrame()
        sums = pd.read_parquet(self.index.folder / self.index.scored["file"])
        return sums[sums["upload"].isin({span["upload"] for span in kept.values()})]

    def _usual_base(self, sums: pd.DataFrame) -> dict[str, str]:
        periods = periods_of(sums["date"].dropna().unique(), self.scoring.frequency)
        base = usual_base(periods, timezone.localdate().isoformat())
        return {"base_from": base.first, "base_to": base.last} if base else {}

    def publish(self, finished: tuple[dict[str, Any], Vintage | None]) -> dict[str, Any]:
        """Show the vintage, and go on with whatever has come meanwhile."""
        state, vintage = finished
        with locked(self.study):
            index = self._find_index()
            index.scored = state
            if index.parameters == self.job.plan["parameters"]:
                index.parameters = state["parameters"]
                index.lexicons.set(index.parameters["lexicons"])
            index.save(update_fields=["scored", "parameters"])
            if vintage:
                keep_names(index, vintage)
                vintage.save()
            if is_behind(index):
                start_update(self.job.started_by, index)
        summary = "Nothing that this index reads has changed."
        if vintage:
            summary = f"Vintage {vintage.number} has {counted(vintage.documents, 'document')}."
        said = filter(None, [summary, undated_note(index), *self.job.plan.get("warnings", ())])
        return {"vintage": vintage and vintage.number, "summary": " ".join(said)}

    def clean_up(self) -> None:
        """Delete this job's drafts, and the sums that it has replaced."""
        index = self._stored_index()
        if index is None:
            return
        files = set(index.folder.glob("job-*.parquet"))
        active = self.study.jobs.filter(lane=index.lane, state__in=self.job.ACTIVE)
        working = {str(pk) for pk in active.values_list("pk", flat=True)}
        # Read last, since the next update may have ended meanwhile.
        index.refresh_from_db(fields=["scored"])
        for file in files:
            if file.name.split("-")[1] not in working and file.name != index.scored.get("file"):
                file.unlink(missing_ok=True)
