"""The one reader for every lexicon that the product takes."""

from dataclasses import replace
from pathlib import Path, PurePosixPath

import pandas as pd

from lexiwright.dimensions import SENTIMENT, Dimension
from lexiwright.errors import InputError
from lexiwright.formats.files.archives import Members, list_folder, list_zip
from lexiwright.formats.files.decoding import read_line_pieces, read_text
from lexiwright.formats.files.file import (
    File,
    HeldTable,
    Source,
    check_whole_size,
)
from lexiwright.formats.files.recognition import FileFormat, recognise
from lexiwright.formats.reading import ROWS_SHOWN, Reading
from lexiwright.garbage import collector_paused
from lexiwright.lexicons.entries import (
    Finding,
    Findings,
    ReadLexicon,
    check_entries,
    fit_date,
    no_entries,
    with_language,
)
from lexiwright.lexicons.files import dictionaries, published, quanteda, word_lists
from lexiwright.lexicons.files.category_names import SIGNS, sign_of_file
from lexiwright.lexicons.files.dimensions import (
    dimension_of,
    end_of_file,
    on_dimension,
    take_dimension_comment,
)
from lexiwright.lexicons.files.languages import language_read
from lexiwright.lexicons.files.merging import join_opposites
from lexiwright.lexicons.files.options import JSON_LAYOUTS, LANGUAGE, LAYOUT, RANGE, SIGN
from lexiwright.lexicons.files.tables import read_lexicon_table
from lexiwright.lexicons.pairs import pairs_of, set_pairs_apart
from lexiwright.text.words import as_pattern

# Enough to get past a licence.
_START_CHARACTERS = 32_000
_NOT_LEXICONS = ("readme", "licen", "citation", "_")
_TEXT_FORMATS = (FileFormat.DELIMITED, FileFormat.TEXT, FileFormat.UNKNOWN)
_TELLING_LINES = {
    "vader": published.VADER_LINE,
    "sentiwordnet": published.SENTIWORDNET_LINE,
    "sentiws": published.SENTIWS_LINE,
    "mpqa": published.MPQA_LINE,
    "liwc": dictionaries.LIWC_START,
    "wordstat": dictionaries.WORDSTAT_LINE,
}
_CATEGORIES_SHOWN = 12


@collector_paused()
def read_lexicon(
    path: Source | str,
    name: str | None = None,
    reading: Reading | None = None,
    *,
    needs_signs: bool = True,
) -> ReadLexicon:
    """Read entries in the file's order: `term` (lower case), `score`, `categories`, `forms`.

    In a list of categories the score is 1 for the dimension's high end, −1 for its low end and
    otherwise 0. Weights that were fitted to returns also have `fitted_until`. The reading gives and
    records `LEXICON_OPTIONS`. Where terms will only be counted, nothing is asked about their signs.
    Rows such as "inflation + higher" are no entries: `pairs.pairs_of` gives them. A lexicon that
    is not English also has `language`.
    """
    file, findings = File.at(path, name, reading), Findings()
    dimension_of(file.reading)  # So that it can be chosen beside any question.
    if not isinstance(path, HeldTable) and Path(path).is_dir():
        members = list_folder(Path(path), file.name, file.reading)
        name, entries = _read_members(file, members, findings, needs_signs)
    elif recognise(file) == FileFormat.ZIP:
        with list_zip(file) as members:
            name, entries = _read_members(file, members, findings, needs_signs)
    else:
        name, entries = file.name, _read_file(file, findings, needs_signs)
    check_entries(name, len(entries))
    simulated = entries.attrs.pop("is_simulated", False) or "-simulated" in name.lower()
    entries, dimension = on_dimension(entries, file.reading, findings)
    entries = set_pairs_apart(with_language(entries, language_read(file.reading)))
    _find_unmatchable(entries, findings)
    describe_entries(entries, file.reading, dimension or SENTIMENT)
    return ReadLexicon(
        name, file.reading.choices[LAYOUT.name].in_words, entries, findings, simulated, dimension
    )


def _read_members(
    whole: File, members: Members, findings: Findings, needs_signs: bool
) -> tuple[str, pd.DataFrame]:
    """A bundle, one lexicon beside its README, or a file of each sign, as Hu and Liu give."""
    names = {path: PurePosixPath(path).name for path in members}
    found = [path for path, name in names.items() if name == "lexicon.csv"] or [
        path for path, name in names.items() if not name.lower().startswith(_NOT_LEXICONS)
    ]
    if len(found) > 1:
        signs = {path: sign_of_file(path) for path in found}
        if not any(signs.values()):
            signs = {path: end_of_file(path, whole.reading) for path in found}
        found = [path for path in found if signs[path]]
        found *= sorted(filter(None, signs.values())) == sorted(SIGNS)
    files = [replace(members[path], name=f"{whole.name}/{names[path]}") for path in found]
    if not files or any(recognise(file) == FileFormat.ZIP for file in files):
        dimension = dimension_of(whole.reading)
        raise InputError(
            f"{whole.name}: give the lexicon's own file, unpacked, or two files with "
            f"“{dimension.high}” and “{dimension.low}” in their names."
        )
    reading = whole.reading
    reading.leave_out("file", "not the lexicon", (path for path in members if path not in found))
    if len(files) == 1:
        return files[0].name, _read_file(files[0], findings, needs_signs)
    if reading.given.get(SIGN.name):
        raise InputError(f"{whole.name}: each file has the sign in its name, so choose none.")
    first, second = (_read_file(file, findings, needs_signs) for file in files)
    reading.choices.pop(SIGN.name, None)
    reading.note("Files", " and ".join(names[path] for path in found))
    return whole.name, join_opposites(first, second, findings)


def _read_file(file: File, findings: Findings, needs_signs: bool) -> pd.DataFrame:
    check_whole_size(file.name, file.size)
    entries = _read(file, findings, needs_signs)
    if entries.empty and not file.reading.is_partial:
        raise no_entries(file.name)
    for option in (RANGE, SIGN):
        if file.reading.given.get(option.name) and option.name not in file.reading.choices:
            layout = file.reading.choices[LAYOUT.name].in_words
            problem = f"{file.name} gives its own signs ({layout}), so this must be left open."
            raise file.reading.ask(option, problem)
    return entries


def _read(file: File, findings: Findings, needs_signs: bool) -> pd.DataFrame:
    name, reading, kind = file.name, file.reading, recognise(file)
    if kind == FileFormat.JSON and (mapping := dictionaries.json_mapping(file)):
        if layout := reading.choose(LAYOUT, dictionaries.likely_direction(mapping), JSON_LAYOUTS):
            return dictionaries.read_mapping(file, mapping, layout, findings)
        problem = f"{name}: is {next(iter(mapping))[:40]!r} a term, or a category of terms?"
        raise reading.ask(LAYOUT, problem)
    if kind not in _TEXT_FORMATS:
        return read_lexicon_table(file, findings, needs_signs)
    likely = _likely_text_layout(file)
    match reading.choose(LAYOUT, likely):
        case "vader" if likely == "vader":
            return published.read_vader(name, _text(file), findings)
        case "sentiwordnet":
            return published.read_sentiwordnet(name, _text(file), findings)
        case "sentiws":
            reading.choose(LANGUAGE, "de")
            return published.read_sentiws(name, _text(file), findings)
        case "mpqa":
            return published.read_mpqa(name, _text(file), findings)
        case "liwc":
            return dictionaries.read_liwc(name, _text(file), reading, findings)
        case "wordstat":
            return dictionaries.read_wordstat(name, _text(file), reading, findings)
        case "quanteda":
            text = _text(file, is_cut_for_preview=False)
            take_dimension_comment(text, reading)
            return quanteda.read_quanteda(file, text, findings)
        case "list" if likely == "list":
            terms = word_lists.listed_lines(_text(file), reading)
            return word_lists.read_word_list(terms, name, reading, findings, needs_signs)
    return read_lexicon_table(file, findings, needs_signs)


def _likely_text_layout(file: File) -> str | None:
    """None for a table, whose cells tell more."""
    if file.suffix in (".yml", ".yaml"):
        return "quanteda"
    start = next(read_text(file), "")[:_START_CHARACTERS].replace("\r", "\n")
    told = (layout for layout, line in _TELLING_LINES.items() if line.search(start))
    return next(told, "list" if word_lists.is_commented_list(start) else None)


def _text(file: File, *, is_cut_for_preview: bool = True) -> str:
    text, enough = file.whole(read_line_pieces(file)), file.reading.most_rows
    check_entries(file.name, lines := text.count(b"\n"))
    if is_cut_for_preview and enough and lines > enough:
        file.reading.is_partial = True
        text = b"\n".join(text.split(b"\n", enough)[:enough])
    if (place := text.find(b"\0")) >= 0:
        line = text.count(b"\n", 0, place) + 1
        raise InputError(f"{file.name}, line {line}: this is not text. Save the file as UTF-8.")
    return text.decode()


def _find_unmatchable(entries: pd.DataFrame, findings: Findings) -> None:
    for term in entries["term"].tolist():
        if placeholder := published.RENAULT_PLACEHOLDER.search(term):
            detail = f"{placeholder[0]} is a placeholder that only prepared text holds"
            findings.unmatchable.append(Finding(term, detail))
        elif not as_pattern(term):
            findings.unmatchable.append(Finding(term, "has signs that are no part of a word"))


def describe_entries(entries: pd.DataFrame, reading: Reading, dimension: Dimension) -> None:
    """Note the figures and first rows by which a user can tell that the file was read right."""
    scores, terms = entries["score"], entries["term"]
    below = {dimension.low: scores < 0} if dimension.is_two_sided else {}
    counts = below | {dimension.high: scores > 0, "neither" if below else "at 0": scores == 0}
    reading.note("Terms", len(entries))
    reading.note("By sign", ", ".join(f"{each.sum():,} {sign}" for sign, each in counts.items()))
    if pairs := pairs_of(entries):
        reading.note("Pairs", f"{len(pairs):,}, which only the aspect measures use")
    if not scores.isin([-1, 0, 1]).all():
        reading.note("Scores", f"{scores.min():g} to {scores.max():g}")
    if categories := sorted(set().union(*entries["categories"])):
        more = len(categories) - _CATEGORIES_SHOWN
        named = ", ".join(categories[:_CATEGORIES_SHOWN])
        reading.note("Categories", named + (f" and {more:,} more" if more > 0 else ""))
    if forms := sum(map(len, entries["forms"].to_numpy())):
        reading.note("Forms", forms)
    starred = terms[terms.str.contains("*", regex=False)]
    if wildcards := sum(bool(as_pattern(term)) for term in starred):
        reading.note("With a wildcard", wildcards)
    if day := fit_date(entries):
        reading.note("Fitted until", day)
    first = entries.head(ROWS_SHOWN)
    shown = {"term": first["term"], "score": first["score"].map("{:g}".format)}
    for column, count in (("categories", len(categories)), ("forms", forms)):
        if count:
            shown[column] = first[column].map(", ".join)
    reading.show(shown, zip(*shown.values(), strict=True))
