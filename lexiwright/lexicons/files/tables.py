"""Which layout a lexicon's table has, and reading it by that."""

import pandas as pd

from lexiwright.formats import limits
from lexiwright.formats.files.file import File
from lexiwright.formats.tables.reader import read_table
from lexiwright.lexicons.entries import Findings, no_entries, with_fit_date
from lexiwright.lexicons.files import category_tables, plain_tables, published
from lexiwright.lexicons.files.category_names import sign_named
from lexiwright.lexicons.files.dimensions import name_both_ends, take_dimension_column
from lexiwright.lexicons.files.languages import take_language_column
from lexiwright.lexicons.files.options import CATEGORY, LAYOUT, SCORE
from lexiwright.lexicons.files.table_columns import LexiconTable, with_first_row
from lexiwright.lexicons.files.word_lists import read_word_list
from lexiwright.lexicons.fitted import take_fit_columns, with_fit


def read_lexicon_table(file: File, findings: Findings, needs_signs: bool) -> pd.DataFrame:
    """Read the entries of any table. Their `attrs` say whether it `is_simulated`."""
    reading = file.reading
    cells = read_table(file, required=[], most_rows=limits.LEXICON_ENTRIES)
    cells, fit = take_fit_columns(cells, reading)
    cells, is_marked = take_dimension_column(take_language_column(cells, reading), reading)
    table = LexiconTable(with_first_row(cells, reading), file.name, reading, is_marked)
    if table.cells.empty:
        raise no_entries(file.name)
    entries = _read(table, reading.choose(LAYOUT, _likely_layout(table)), findings, needs_signs)
    entries = with_fit_date(entries, plain_tables.read_fit_date(cells, reading))
    entries.attrs["is_simulated"] = plain_tables.is_simulated(cells)
    return with_fit(entries, fit)


def _likely_layout(table: LexiconTable) -> str:
    """A column that the user has chosen rules out the layouts that would pass it over."""
    is_chosen = any(table.reading.given.get(option.name) for option in (SCORE, CATEGORY))
    if not is_chosen and (layout := _layout_by_headers(table)):
        return layout
    return "long" if category_tables.is_long(table) else "table"


def _layout_by_headers(table: LexiconTable) -> str | None:
    if published.is_resaved_vader(table.cells):
        return "vader"
    if published.is_harvard(table.headers):
        return "harvard"
    if published.is_master_dictionary(table.cells):
        return "loughran-mcdonald"
    if len(table.headers) == 1:
        return "list"
    if table.likely_score or table.likely_category(None):
        return None
    marked = category_tables.marked_columns(table)
    if len(table.strengths) == 2 and not set(table.strengths.values()) <= set(marked):
        return "strengths"
    if len(marked) > 1 or any(map(sign_named, marked)):
        return "wide"
    signs = {sign_named(header) for header in table.worded}
    has_ends = {"positive", "negative"} <= signs or name_both_ends(table.worded, table.reading)
    return "columns" if has_ends else None


def _read(table: LexiconTable, layout: str, findings: Findings, needs_signs: bool) -> pd.DataFrame:
    cells, reading = table.cells, table.reading
    match layout:
        case "table":
            return plain_tables.read_plain_table(table, findings, needs_signs)
        case "strengths":
            return plain_tables.read_strengths(table, findings)
        case "long":
            return category_tables.read_long(table, findings, needs_signs)
        case "wide":
            return category_tables.read_wide(table, findings)
        case "columns":
            return category_tables.read_columns(table, findings)
        case "list":
            header = table.term if len(table.headers) > 1 else table.headers[0]
            table.leave_out_all_but(header)
            return read_word_list(cells[header], table.name, reading, findings, needs_signs)
        case "vader" if published.is_resaved_vader(cells):
            return published.read_resaved_vader(cells, reading, findings)
        case "harvard" if published.is_harvard(table.headers):
            return published.read_harvard(cells, reading, findings)
        case "loughran-mcdonald" if published.is_master_dictionary(cells):
            return published.read_master_dictionary(cells, reading, findings)
    problem = f"{table.name} does not have the layout “{LAYOUT.alternatives[layout]}”."
    raise reading.ask(LAYOUT, problem)
