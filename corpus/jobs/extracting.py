"""The extraction job: parse each chunk once, and merge what the chunks hold into candidates."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
from django.urls import reverse

from corpus import storage
from corpus.candidate_table import candidate_table
from corpus.models import Candidate, CandidatePair, Extraction
from corpus.queries import (
    checksum,
    chunks_of,
    concept_pairs,
    corpus_checksum,
    corpus_size,
    recorded_dimension,
)
from corpus.storage import ChunkFiles
from corpus.weighing import with_weights
from lexiwright.dimensions import SENTIMENT, read_dimension
from lexiwright.extraction.candidates import merge_tallies
from lexiwright.extraction.chunks import extract_chunk
from lexiwright.extraction.concepts import MAX_TERM_CHARACTERS, Concept
from lexiwright.extraction.phrases.signs import Signs, signs_on
from lexiwright.extraction.rules_checksum import rules_checksum
from lexiwright.text.languages.english_check import (
    EXTRACTION,
    NotEnglish,
    check_english,
    require_english,
)
from lexiwright.text.parsing.pipeline import pipeline_id
from studies.access import ADMIN
from studies.database.locks import locked
from studies.errors import Refused
from studies.jobs.control import start_job
from studies.jobs.kinds import JobKind, Plan
from studies.models import Job, Member

ROWS_AT_ONCE = 1000


def start_extraction(actor: Member) -> Job:
    """Start the job, unless there is nothing to extract from or one is under way."""
    with locked(actor.study) as study:
        require_english(study.language, EXTRACTION)
        if not chunks_of(study).exists():
            raise Refused("Import a corpus first.")
        if not study.concepts.exists():
            raise Refused("Add at least one concept first.")
        if study.jobs.filter(kind=ExtractionJob.name, state__in=Job.ACTIVE).exists():
            raise Refused("An extraction is under way already.")
        return start_job(actor, ExtractionJob, "Extract candidates")


class ExtractionJob(JobKind):
    """A chunk's findings are files named for what they depend on, so no chunk is done twice."""

    name = "extraction"
    roles = ADMIN
    lane = "corpus"
    remedy = "Change the corpus"

    @classmethod
    def blames_settings(cls, refusal: Exception) -> bool:
        """Blame the corpus for its language. Workers that differ can be mended and resumed."""
        return isinstance(refusal, NotEnglish)

    def settings_page(self) -> str:
        """Lead to the corpus, where an upload is removed."""
        return reverse("corpus", args=[self.study.slug])

    def plan(self) -> Plan:
        """List the chunks that have no findings yet for these concepts, rules and pipeline."""
        concepts, pipeline, rules = concept_pairs(self.study), pipeline_id(), rules_checksum()
        dimension = recorded_dimension(self.study)
        key = checksum([concepts, pipeline, rules, dimension])[:16]
        places = chunks_of(self.study).values_list("place", flat=True)
        warnings = check_english(self._texts(list(places)), EXTRACTION)
        return Plan(
            [place for place in places if not ChunkFiles(self.study, place).tally(key).exists()],
            {
                "key": key,
                "pipeline": pipeline,
                "concepts": concepts,
                "rules": rules,
                "warnings": warnings,
                "dimension": dimension,
            },
        )

    def _texts(self, places: list[str]) -> Iterator[list[str]]:
        for place in places:
            self.report(0)  # Stops here if the job has been cancelled.
            yield ChunkFiles(self.study, place).read_texts()

    def work(self, piece: str) -> None:
        """Parse one chunk, and write its phrases and counts beside it."""
        plan = self.job.plan
        if pipeline_id() != plan["pipeline"]:
            raise Refused("The workers have different spaCy pipelines. Give all one SPACY_MODEL.")
        if plan.get("rules") not in (None, rules_checksum()):
            raise Refused(
                "The rules of extraction have changed since this job began. Give every worker the "
                "same version, and extract again."
            )
        files = storage.ChunkFiles(self.study, piece)
        parses = files.parses(plan["pipeline"])
        findings = extract_chunk(
            files.read_texts(),
            [Concept(*pair) for pair in plan["concepts"]],
            storage.read(parses) if parses.exists() else None,
            self._signs(),
            finds_pairs=True,
        )
        storage.write(findings.parses, parses)
        storage.write(findings.phrases, files.phrases(plan["key"]))
        # Last, because it marks the chunk as done.
        storage.write(findings.tally, files.tally(plan["key"]))

    def finish(self, results: list[Any]) -> Extraction:
        """Merge the chunks' counts into an extraction that nothing shows yet."""
        self.months, self.phrases = Counter[str](), 0
        merged = merge_tallies(self._tallies(), self._signs())
        # Written in short transactions, unseen until published, so that rating is not held up.
        extraction = Extraction.objects.create(
            study=self.study,
            job=self.job,
            key=self.job.plan["key"],
            pipeline=self.job.plan["pipeline"],
            concepts_checksum=checksum(self.job.plan["concepts"]),
            corpus_checksum=corpus_checksum(self.study),
            rules_checksum=self.job.plan.get("rules", ""),
            dimension=self.job.plan.get("dimension", ""),
            words=corpus_size(self.study).words,
            phrases=self.phrases,
            months=self.months,
            set_aside=merged.set_aside.to_numpy().tolist(),
            suggestions=merged.suggestions.to_numpy().tolist(),
        )
        candidates = merged.candidates.rename(columns={"pos": "parts_of_speech"})
        candidates = candidates[candidates["term"].str.len() <= MAX_TERM_CHARACTERS]
        candidates = with_weights(self.study, candidates)
        fields = [field.name for field in Candidate._meta.fields if field.name in candidates]
        for start in range(0, len(candidates), ROWS_AT_ONCE):
            rows: list[Any] = candidates[fields][start : start + ROWS_AT_ONCE].to_dict("records")
            Candidate.objects.bulk_create(Candidate(extraction=extraction, **row) for row in rows)
            self.report(0.8 + 0.2 * start / len(candidates))
        pairs: list[Any] = merged.pairs.to_dict("records")
        CandidatePair.objects.bulk_create(CandidatePair(extraction=extraction, **p) for p in pairs)
        candidate_table(extraction)  # The plan would otherwise wait for it.
        return extraction

    def _signs(self) -> Signs:
        dimension = read_dimension(self.job.plan.get("dimension") or SENTIMENT.name)
        return signs_on(dimension, (Concept(*pair) for pair in self.job.plan["concepts"]))

    def _tallies(self) -> Iterator[pa.Table]:
        key = self.job.plan["key"]
        places = list(chunks_of(self.study).values_list("place", flat=True))
        for done, place in enumerate(places):
            files = storage.ChunkFiles(self.study, place)
            documents = storage.read(files.phrases(key), ["document"])["document"]
            self.phrases += len(documents)
            dates = files.read_documents("date")["date"].take(documents)
            self.months.update(storage.count_months(dates))
            yield storage.read(files.tally(key))
            self.report(0.8 * done / len(places))

    def publish(self, finished: Extraction) -> dict[str, Any]:
        """Make the new extraction the current one."""
        self.study.extractions.update(is_current=False)
        self.study.extractions.filter(pk=finished.pk).update(is_current=True)
        found = {"candidates": finished.candidates.count(), "phrases": finished.phrases}
        warnings = self.job.plan.get("warnings")
        return found | ({"summary": " ".join(warnings)} if warnings else {})

    def clean_up(self) -> None:
        """Delete the older extractions, and the files that only they needed."""
        self.study.extractions.filter(is_current=False, job__lte=self.job.pk).delete()
        others = self.study.jobs.filter(state__in=Job.ACTIVE)
        is_current = self.study.extractions.filter(is_current=True, job=self.job).exists()
        if is_current and not others.exists():
            for place in chunks_of(self.study).values_list("place", flat=True):
                ChunkFiles(self.study, place).forget_extractions(but=self.job.plan["key"])
