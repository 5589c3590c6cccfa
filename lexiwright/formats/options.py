"""The options that files of every kind share. Light enough for forms and `--help`."""

from lexiwright.formats.reading import Option, Shape

CODE_PAGES = {
    "cp1252": "Western European (Windows 1252)",
    "cp1250": "Central European (Windows 1250)",
    "cp1251": "Cyrillic (Windows 1251)",
    "cp1253": "Greek (Windows 1253)",
    "cp1254": "Turkish (Windows 1254)",
    "cp1255": "Hebrew (Windows 1255)",
    "cp1256": "Arabic (Windows 1256)",
    "cp1257": "Baltic (Windows 1257)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "cp949": "Korean (Windows 949)",
}
ENCODING = Option(
    "encoding",
    "Encoding",
    help="How the text was saved, such as utf-8, cp1250 or cp1251.",
    alternatives={"utf-8": "UTF-8", "utf-16": "UTF-16", **CODE_PAGES, "mac-roman": "Mac Roman"},
    is_open=True,
)
SEPARATOR = Option(
    "separator",
    "Separator",
    help="What stands between cells: comma, semicolon, tab, bar or none.",
    alternatives={name: name for name in ("comma", "semicolon", "tab", "bar", "none")},
    is_open=True,
)
SHEET = Option("sheet", "Sheet", help="The name of a workbook's sheet.")
HEADER_LINE = Option(
    "header_line",
    "Header line",
    Shape.WHOLE_NUMBER,
    help="The line that names the columns, or 0 if none does.",
)
DATE_ORDER = Option(
    "date_order",
    "Order of dates",
    help="Whether the day, the month or the year comes first.",
    alternatives={"dmy": "day first", "mdy": "month first", "ymd": "year first"},
)
DATE_ORIGIN = Option(
    "date_origin",
    "Dates as numbers count from",
    help="Which program wrote dates as bare numbers, such as 21915: excel, stata (also SAS) or r.",
    alternatives={"excel": "1900 (Excel)", "stata": "1960 (Stata, SAS)", "r": "1970 (R, Unix)"},
)
NUMBER_STYLE = Option(
    "number_style",
    "Number style",
    help="Whether a point or a comma marks the decimals.",
    alternatives={"point": "decimal point (1,234.5)", "comma": "decimal comma (1.234,5)"},
)
RANGE = Option("range", "Scale", Shape.PAIR, help="The lowest and the highest value of the scale.")
DATE_PATTERN = Option(
    "date_pattern",
    "Date pattern",
    Shape.TEXT,
    help="How dates are written in the files' names or the date column, such as %y%m%d.",
)

# What `read_table` takes, beside a `column_option` for each column that it is asked for.
TABLE_OPTIONS = (ENCODING, SEPARATOR, SHEET, HEADER_LINE)
NO_COLUMN = "none"


def column_option(column: str) -> Option:
    """Make the option that says which of a file's columns is the one that we call `column`."""
    words = column.replace("_", " ")
    return Option(
        f"{column}_column", f"{words.capitalize()} column", help=f"Which column holds the {words}."
    )
