"""A block's dates as days, and a series on them: each date once, and none that cannot be meant."""

import numpy as np
import pandas as pd

from lexiwright.errors import InputError
from lexiwright.formats.reading import Reading
from lexiwright.formats.series.blocks import DatedBlock
from lexiwright.formats.series.date_columns import by_value
from lexiwright.formats.series.options import FAR_DATES, KEY, PERIOD_NUMBERS
from lexiwright.formats.series.period_spellings import ISO_DAY, YEAR, as_ordinary_date, respell
from lexiwright.formats.values.dates import parse_dates

_TWO_DIGIT_YEAR = r"(?:\d\d?[-/. ])?(?:\d\d?|[^\W\d]+)[-/. ]\d\d"
_YEAR_DAYS = 365.25
_FAR_YEARS = 50


def days_of(block: DatedBlock, reading: Reading) -> pd.Series:
    """Give the first day of each row's period."""
    if block.written.str.fullmatch(ISO_DAY).all():  # By far the commonest, and the quickest.
        plain = pd.to_datetime(block.written, format="%Y-%m-%d", errors="coerce")
        if plain.notna().all():
            return plain.astype("datetime64[s]")
    spelled = by_value(block.written, respell)
    is_numbered = spelled.str.fullmatch(rf"{YEAR}[-:. ]?0?[1-4]").all()
    if is_numbered and spelled.str[:4].nunique() > 1 and spelled.str[-1].nunique() == 4:
        if (meaning := reading.choose(PERIOD_NUMBERS)) is None:
            raise reading.ask(
                PERIOD_NUMBERS,
                f"{reading.file}: no year goes past {spelled.max()!r}, so these could be quarters "
                "or the first four months.",
            )
        if meaning == "quarters":
            spelled = spelled.str[:4] + "-Q" + spelled.str[-1]
    body, column = block.body, block.date_columns[0]
    lines = [body.places[column]] * len(body) if body.is_turned else body.lines
    cells = by_value(spelled, as_ordinary_date).set_axis(lines).rename(block.names[column])
    is_new = ~cells.duplicated().to_numpy()
    days = parse_dates(cells[is_new], reading=reading)["date"].to_numpy()
    return pd.Series(days[pd.factorize(cells)[0]])


def dated(
    values: pd.Series, days: pd.Series, block: DatedBlock, column: int, reading: Reading
) -> pd.Series:
    """Index by day, oldest first, values that are indexed by the block's rows."""
    written = block.written[values.index]
    rows = pd.DataFrame({"value": values, "date": _in_their_centuries(days[values.index], written)})
    rows = rows.drop_duplicates()
    if "-H" in respell(written.iloc[0]):
        reading.note("Half-years", "are dated by their first quarter")
    rows = rows[rows["value"].notna() | ~rows["date"].duplicated(keep=False)]

    def place(row: int) -> str:
        return f"{reading.file}, line {block.body.line_of(row, column)}: {written[row]!r}"

    if len(again := rows.index[rows["date"].duplicated()]):
        problem = f"{place(again[0])} is listed above with another value."
        if KEY.name in reading.choices:
            raise reading.ask(
                KEY, f"{problem} Keep one row for each date, or tell the series apart."
            )
        raise InputError(f"{problem} Keep one row for each date.")
    rows = rows.sort_values("date")
    gaps = rows["date"].diff().dt.days.to_numpy()[1:] / _YEAR_DAYS
    if len(gaps) and gaps.max() > max(_FAR_YEARS, min(10 * np.median(gaps), 150)):
        cut = int(gaps.argmax()) + 1
        is_early = cut < len(rows) / 2
        far = rows.index[:cut] if is_early else rows.index[cut:]
        if (verdict := reading.choose(FAR_DATES)) is None:
            nearest = far[-1] if is_early else far[0]
            problem = f"{place(nearest)} lies {gaps.max():.0f} years from the other dates."
            raise reading.ask(FAR_DATES, f"{problem} If it is mistyped, correct it.")
        if verdict == "drop":
            reading.leave_out("value", "far from the other dates", written[far])
            rows = rows.drop(far)
    return rows.set_index("date")["value"]


def _in_their_centuries(dates: pd.Series, written: pd.Series) -> pd.Series:
    """In a series that is in order, a leap of a century against the flow is a two-digit year's."""
    is_short = written.str.fullmatch(_TWO_DIGIT_YEAR)
    if not is_short.any() or len(dates) < 3:
        return dates
    steps = dates[is_short].diff().dt.days.dropna()
    flow = 1 if steps.median() > 0 else -1
    against = steps * flow < 0
    if not against.any() or (steps[against].abs() < 90 * _YEAR_DAYS).any():
        return dates
    passed = against.cumsum().reindex(dates.index[is_short], fill_value=0)
    centuries = passed.max() - passed if flow > 0 else passed
    dates = dates.copy()
    for back in np.unique(centuries[centuries > 0]):
        dates[centuries.index[centuries == back]] -= pd.DateOffset(years=100 * int(back))
    return dates
