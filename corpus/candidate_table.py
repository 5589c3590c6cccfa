"""All of an extraction's candidates at once, from a file, since an extraction never changes."""

from contextlib import suppress

import pyarrow as pa
from django.db.models.functions import Coalesce

from corpus import storage
from corpus.models import Extraction
from studies.database.bulk import plain_columns

# Words that were never weighed have only their counts.
MATCHES = Coalesce("matches", "count", 0)
WEIGHT = Coalesce("weight", 0.0)
SCHEMA = pa.schema(
    {
        "id": pa.int64(),
        "term": pa.string(),
        "count": pa.float64(),
        "matches": pa.float64(),
        "weight": pa.float64(),
        "is_concept": pa.bool_(),
    }
)


def candidate_table(extraction: Extraction) -> pa.Table:
    """Give the columns of `SCHEMA`. The file is made first if it is missing, or is another's."""
    file = extraction.study.cache / "candidates.parquet"
    source = {b"extraction": f"{extraction.pk} {extraction.created_at}".encode()}
    if file.exists() and (kept := storage.read(file)).schema.metadata == source:
        return kept
    rows = extraction.candidates.values_list("id", "term", "count", MATCHES, WEIGHT, "is_concept")
    table = pa.table(plain_columns(rows), SCHEMA.names).cast(SCHEMA)
    # The database has it all, so a full disk only costs time.
    with suppress(OSError):
        storage.write(table.replace_schema_metadata(source), file, use_dictionary=False)
    return table
