"""What a user may choose about a file of series. Light enough for forms and `--help`."""

from lexiwright.formats.options import (
    DATE_ORDER,
    DATE_ORIGIN,
    NUMBER_STYLE,
    TABLE_OPTIONS,
    column_option,
)
from lexiwright.formats.reading import Option, Shape

INNER_FILE = Option("inner_file", "File in the archive", help="Which file of a ZIP to read.")
LAYOUT = Option(
    "layout",
    "Dates run",
    help="Whether the dates run down a column or across a row.",
    alternatives={"down": "down a column", "across": "across a row"},
)
DATE_COLUMN = column_option("date")
PERIOD_HEADERS = Option(
    "period_headers",
    "Months or quarters as headers",
    help="Whether headers such as Jan or Q1 join the year to make a date, or name series.",
    alternatives={"dates": "are part of the date", "names": "name separate series"},
)
PERIOD_NUMBERS = Option(
    "period_numbers",
    "1 to 4 after a year are",
    help="Whether 2020:01 to 2020:04 are months or quarters.",
    alternatives={"months": "months", "quarters": "quarters"},
)
PERIODS = Option(
    "periods",
    "Periods to take",
    help="Which rows to take where a file mixes years, quarters and months.",
    alternatives={
        "shortest": "months, weeks or days",
        "quarters": "quarters",
        "halves": "half-years",
        "years": "years",
    },
)
FAR_DATES = Option(
    "far_dates",
    "Dates far from the rest",
    help="What to do with dates that lie generations from the others.",
    alternatives={"keep": "are right", "drop": "are left out"},
)
KEY = Option(
    "key",
    "Columns that tell series apart",
    Shape.SEVERAL,
    help="In a table that lists each date once for each country or the like, that column.",
)
SERIES = Option(
    "series", "Series", Shape.SEVERAL, help="Take the series of this name.", is_open=True
)
CONTAINING = Option(
    "containing", "Only names with", Shape.TEXT, help="Words that a series’ name must have."
)
MISSING_CODES = Option(
    "missing_codes",
    "Codes for no value",
    Shape.TEXT,
    help="Numbers that stand for no value, such as “-99.99 -999”, or “none”.",
)
DASH = Option(
    "dash",
    "A lone dash means",
    help="Whether a dash in place of a number is a missing value or zero.",
    alternatives={"missing": "no value", "zero": "zero"},
)
GAPS = Option(
    "gaps",
    "Between the dates",
    help="Carry each value forward where a row is given only when a rate changes.",
    alternatives={"missing": "there is no value", "carry": "the last value holds"},
)
CARRY_UNTIL = Option(
    "carry_until",
    "The last value holds until",
    Shape.TEXT,
    help="A date such as 2024-12-31. Default: the file’s last date.",
)
SUNDAYS = Option(
    "sundays",
    "Each Sunday",
    help="Whether the Sundays that date a weekly series begin or end their weeks.",
    alternatives={"begin": "begins its week", "end": "ends its week"},
)
HOLDS = Option(
    "holds",
    "The values are",
    help="Prices, returns in percent, or returns as fractions. Default: as the values suggest.",
    alternatives={
        "prices": "prices or levels",
        "returns": "returns in percent",
        "fractions": "returns as fractions (0.01 is 1%)",
    },
)

# For a table whose variables the caller names.
VARIABLE_OPTIONS = (
    *TABLE_OPTIONS,
    INNER_FILE,
    LAYOUT,
    DATE_COLUMN,
    DATE_ORDER,
    DATE_ORIGIN,
    PERIOD_HEADERS,
    PERIOD_NUMBERS,
    PERIODS,
    FAR_DATES,
    KEY,
    NUMBER_STYLE,
    MISSING_CODES,
    DASH,
    GAPS,
    CARRY_UNTIL,
)
SERIES_OPTIONS = (*VARIABLE_OPTIONS, SUNDAYS, HOLDS, CONTAINING, SERIES)
