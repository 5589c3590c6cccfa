"""After an upload's removal, other uploads' copies of its documents take their place."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from django.db import transaction

from corpus.chunks import Draft, split_into_words, write_chunks
from corpus.copies import missing_copies, seen_documents, uploads_with_copies
from corpus.models import Chunk, Upload
from corpus.signals import corpus_changed
from lexiwright.wording import counted
from studies.access import ADMIN
from studies.database.bulk import ignore_progress
from studies.files import remove
from studies.jobs.kinds import JobKind, Report
from studies.models import Study


class Restored(NamedTuple):
    """These chunks hold the copies that one upload brings back."""

    upload: Upload
    drafts: list[Draft]
    months: Counter[str]


def draft_copies(study: Study, report: Report = ignore_progress) -> list[Restored]:
    """Write the copies that the corpus lacks as chunks."""
    if not (uploads := uploads_with_copies(study)):
        return []
    seen, restored = seen_documents(study), []
    for done, upload in enumerate(uploads, 1):
        drafts, months = write_chunks(upload, missing_copies(upload, seen))
        if drafts:
            restored.append(Restored(upload, split_into_words(study, drafts), months))
        report(done / len(uploads))
    return restored


def publish_copies(restored: list[Restored]) -> int:
    """Add the drafted chunks to their uploads, and count their documents."""
    total = 0
    for upload, drafts, months in restored:
        chunks = Chunk.objects.bulk_create(Chunk(upload=upload, **draft) for draft in drafts)
        documents = sum(chunk.documents for chunk in chunks)
        upload.documents += documents
        upload.duplicates -= documents
        upload.words += sum(chunk.words for chunk in chunks)
        upload.months = Counter(upload.months) + months
        upload.save(update_fields=["documents", "duplicates", "words", "months"])
        transaction.on_commit(partial(remove, upload.names_file))
        total += documents
    return total


class RestoreJob(JobKind):
    """This job brings copies back where they are too many for a request."""

    name = "restore-copies"
    roles = ADMIN
    lane = "corpus"
    shares = (0.01, 0.0, 0.99)

    def finish(self, results: list[Any]) -> list[Restored]:
        """Write the chunks."""
        return draft_copies(self.study, self.report)

    def publish(self, finished: list[Restored]) -> dict[str, Any]:
        """Add them to the corpus."""
        count = publish_copies(finished)
        corpus_changed.send(Upload, study=self.study, actor=self.job.started_by)
        return {"documents": count, "summary": f"{counted(count, 'document')} came back."}

    def unfinished_files(self) -> Iterator[Path]:
        """List the folders of chunks that were never added to their upload."""
        for upload in self.study.uploads.filter(is_imported=True):
            places = upload.chunks.values_list("place", flat=True)
            added = {(self.study.folder / place).parent for place in places}
            yield from {path for path in upload.folder.glob("*") if path.is_dir()} - added
