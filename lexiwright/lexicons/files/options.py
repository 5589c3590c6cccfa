"""What a user may choose about a lexicon's file. Light enough for forms and `--help`."""

from dataclasses import replace

from lexiwright.dimensions import DIMENSIONS
from lexiwright.formats import options
from lexiwright.formats.reading import Option
from lexiwright.languages import LANGUAGES

TABLE_LAYOUTS = {
    "table": "Table",
    "long": "A row for each term and category",
    "wide": "A column for each category, with marks",
    "columns": "A column of terms for each category",
    "strengths": "Positive minus negative strength",
    "list": "Word list",
    "loughran-mcdonald": "Loughran-McDonald",
    "harvard": "Harvard IV-4",
}
JSON_LAYOUTS = {
    "by-term": "Terms with their categories",
    "by-category": "Categories with their terms",
}
TEXT_LAYOUTS = {
    "vader": "VADER",
    "sentiwordnet": "SentiWordNet",
    "sentiws": "SentiWS",
    "mpqa": "MPQA",
    "liwc": "LIWC",
    "wordstat": "WordStat",
    "quanteda": "quanteda",
}
LAYOUT = Option(
    "layout",
    "Layout",
    help="How the lexicon's file is laid out.",
    alternatives=TABLE_LAYOUTS | JSON_LAYOUTS | TEXT_LAYOUTS,
)
RANGE = replace(
    options.RANGE,
    help="The ends of the lexicon's scale, which become −1 (or 0, if one-sided) and 1.",
)
SIGN = Option(
    "sign",
    "Sign of the terms",
    help="For a word list, or for scores that have no sign.",
    alternatives={
        "positive": "all are positive",
        "negative": "all are negative",
        "none": "they have none, and are only counted",
    },
)
LANGUAGE = Option(
    "language",
    "Language",
    help="The language of the terms, where the file does not say, such as de or German.",
    alternatives=LANGUAGES,
    is_open=True,
)
DIMENSION = Option(
    "dimension",
    "Dimension",
    help="What the scores measure, where the file does not say: sentiment, stance, uncertainty, "
    "or as in 'hype: sober (0) to hyped (1)'.",
    alternatives={name: name for name in DIMENSIONS},
    is_open=True,
)
STRENGTH_OF = Option(
    "strength_of",
    "Scores from one category",
    help="Keep only this category of a long table, with its strengths as the scores.",
)
TERM, SCORE, POLARITY, CATEGORY, FORMS = (
    options.column_option(column) for column in ("term", "score", "polarity", "category", "forms")
)
LEXICON_OPTIONS = (
    *(LAYOUT, TERM, SCORE, POLARITY, CATEGORY, FORMS, STRENGTH_OF, RANGE, SIGN, DIMENSION),
    LANGUAGE,
    *options.TABLE_OPTIONS,
    *(options.NUMBER_STYLE, options.DATE_ORDER, options.DATE_ORIGIN),
)
