"""A lexicon in a notebook is the table that its file would hold, and is read again when used.

So any edit counts, and gets the checks that a file gets. What marks the whole lexicon stands in
columns, which outlive `merge`, `concat` and `to_csv`, and in `attrs`, which outlives a choice of
columns.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from lexiwright.dimensions import SENTIMENT, Dimension
from lexiwright.formats.files.file import HeldTable, Source
from lexiwright.lexicons.entries import DIMENSION_COLUMN, FITTED_UNTIL, LANGUAGE_COLUMN
from lexiwright.lexicons.files.options import LEXICON_OPTIONS
from lexiwright.lexicons.files.writing import lexicon_file
from lexiwright.lexicons.fitted import FITTED_TO, MODEL_FITTED, fit_of
from lexiwright.notebooks.call import Call
from lexiwright.notebooks.tables import READ_BY, Table, as_source, made_with
from lexiwright.verbs.given import Given
from lexiwright.wording import repeats_numbered

Lexicon = Table | pd.Series | Mapping[str, Any] | Sequence[str]
SIMULATED = "simulated"
_MARKS = (DIMENSION_COLUMN, LANGUAGE_COLUMN, FITTED_UNTIL, MODEL_FITTED, SIMULATED)
_IS_ASSUMED = "sentiment_is_assumed"


def lexicon_table(
    entries: pd.DataFrame, name: str, stated: Dimension | None, is_simulated: bool = False
) -> pd.DataFrame:
    """Lay entries out for a notebook. Without a `stated` dimension they count as sentiment."""
    table = lexicon_file(entries, stated or SENTIMENT)
    if is_simulated:
        table[SIMULATED] = True
    more = {FITTED_TO: fit.fingerprints} if (fit := fit_of(entries)) else {}
    return marked(table, name, **more, **({} if stated else {_IS_ASSUMED: "yes"}))


def marked(table: pd.DataFrame, name: str, **more: str) -> pd.DataFrame:
    """Repeat the marks that a lexicon has in columns in its `attrs`."""
    marks = {column: str(table[column].iloc[0]) for column in _MARKS if column in table}
    table.attrs = {READ_BY: {"name": name} | marks | more}
    return table


def given_lexicons(
    call: Call, lexicons: Iterable[Lexicon], dimension: Dimension | None, prefix: str = "lexicon"
) -> list[Given]:
    """Take lexicons, each under a name of its own. `dimension` is the one that the call names."""
    sources = [lexicon_source(each, is_dimension_given=bool(dimension)) for each in lexicons]
    names = repeats_numbered([source.name for source in sources])
    named = [
        replace(source, name=name) if isinstance(source, HeldTable) else source
        for source, name in zip(sources, names, strict=True)
    ]
    return [call.given(source, LEXICON_OPTIONS, prefix) for source in named]


def given_lexicon(call: Call, lexicon: Lexicon | None, dimension: Dimension | None) -> Given | None:
    """Take the lexicon of a call that may do without one."""
    return None if lexicon is None else given_lexicons(call, [lexicon], dimension)[0]


def lexicon_source(lexicon: Lexicon, is_dimension_given: bool) -> Source:
    """Take a lexicon as a file or a table, with any marks that pandas has dropped put back."""
    marks = made_with(lexicon)
    source = as_source(_as_rows(lexicon), "lexicon", "term")
    if not isinstance(source, HeldTable) or DIMENSION_COLUMN not in marks:
        return source
    frame = source.frame
    frame = frame.assign(**{c: marks[c] for c in _MARKS if c in marks and c not in frame})
    if FITTED_TO in marks:
        # The fitted texts are dealt out over the rows, and a filter would lose some.
        frame[FITTED_TO] = [marks[FITTED_TO]] + [""] * (len(frame) - 1)
    is_unchanged = frame[DIMENSION_COLUMN].eq(SENTIMENT.description).all()
    if is_dimension_given and _IS_ASSUMED in marks and is_unchanged:
        frame = frame.drop(columns=DIMENSION_COLUMN)
    frame.attrs = {READ_BY: marks}
    return HeldTable(marks.get("name", source.name), frame)


def _as_rows(lexicon: Lexicon) -> Any:
    """A mapping gives terms with their scores or categories, or categories with their terms."""
    if isinstance(lexicon, pd.Series) and not pd.api.types.is_numeric_dtype(lexicon.index):
        pairs: list[tuple[Any, Any]] = list(lexicon.items())
    elif isinstance(lexicon, Mapping):
        pairs = list(lexicon.items())
    else:
        return lexicon
    if all(pd.api.types.is_list_like(terms) for _, terms in pairs):
        listed = [(term, category) for category, terms in pairs for term in terms]
        return pd.DataFrame(listed, columns=["term", "category"])
    is_worded = all(isinstance(value, str) and value[:1].isalpha() for _, value in pairs)
    return pd.DataFrame(pairs, columns=["term", "category" if is_worded else "score"])
