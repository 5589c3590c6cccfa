"""Parquet files."""

from collections.abc import Iterator, Sequence
from itertools import islice

import pyarrow as pa
import pyarrow.parquet as pq

from formats.blocks import BLOCK_BYTES, BLOCK_ROWS, Block
from formats.files import CHUNK_BYTES, File, check_expansion, damaged


def read_parquet(file: File, required: Sequence[str]) -> Iterator[Block]:
    try:
        with file.seekable() as stream:
            table = pq.ParquetFile(stream, buffer_size=CHUNK_BYTES, pre_buffer=False)
            rows = table.metadata.num_rows
            groups = map(table.metadata.row_group, range(table.num_row_groups))
            size = sum(group.total_byte_size for group in groups)
            check_expansion(file.name, size, file.packed_size or file.size)
            columns = table.schema_arrow.names
            if not rows:
                yield Block(columns, [], lambda _: [])
            # Repeated values are stored once, so the stored size can understate a row's.
            first_rows = islice(table.iter_batches(1, use_threads=False), 8)
            row_bytes = max([size // max(rows, 1), 1, *(row.nbytes for row in first_rows)])
            batch_rows = max(1, min(BLOCK_ROWS // 4, BLOCK_BYTES // row_bytes))
            done = unpacked = 0
            for batch in table.iter_batches(batch_rows, use_threads=False):
                batch.validate(full=True)
                unpacked += batch.nbytes
                check_expansion(file.name, unpacked, file.packed_size or file.size)
                lines = range(done + 1, done + len(batch) + 1)
                done += len(batch)
                file.fraction_read = done / rows
                yield Block(columns, lines, batch.column)
    except pa.ArrowException as error:
        raise damaged(file.name, error) from error
