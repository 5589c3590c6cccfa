"""Sizes past which input is refused. All lie well above real use."""

MEBIBYTE = 2**20

UPLOAD_BYTES = 50 * 1024 * MEBIBYTE
DOCUMENT_CHARACTERS = 5_000_000

# One row of a delimited file or one line of JSON Lines, with all its other columns.
ROW_BYTES = 64 * MEBIBYTE

# Formats that cannot be streamed (a JSON array, a workbook, DOCX, PDF, HTML), once unpacked.
WHOLE_FILE_BYTES = 512 * MEBIBYTE

# A table that is held in memory, as opposed to a corpus. Also the used area of a worksheet.
TABLE_CELLS = 50_000_000

ARCHIVE_MEMBERS = 2_000_000

# Prose packs to about a third. Small files may pack as well as they like.
EXPANSION_RATIO = 100
EXPANSION_ALLOWANCE_BYTES = 128 * MEBIBYTE

# SentiWordNet, the largest in common use, has 147,000.
LEXICON_ENTRIES = 1_000_000
