import csv
import gzip
import io
import random
from datetime import date

import openpyxl
import pytest

from harness.shared_data import SHARED_DATA, needs_shared_data
from lexiwright.errors import InputError, LimitExceeded
from lexiwright.formats.files import file
from lexiwright.formats.reading import Reading
from lexiwright.formats.tables.reader import read_table
from lexiwright.formats.values.dates import parse_dates
from lexiwright.formats.values.numbers import parse_numbers

CLEAN = "term,score\ncafé,-0.5\nnull,1\nNA,0.25\n"
SCORES = {"café": -0.5, "null": 1, "NA": 0.25}


def scores(path):
    table = read_table(path, required=["term", "score"])
    return dict(zip(table["term"], parse_numbers(table["score"], file="a"), strict=True))


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , ").replace("café", '"café"'),
        CLEAN.replace("\n", ",\n") + ",,\n",
        CLEAN.replace("é", "e\u0301\xa0"),
        CLEAN.replace("term,score", " Word ,SENTIMENT"),
        CLEAN.removeprefix("term,score\n"),
        "sep=|\n" + CLEAN.replace(",", "|"),
        "Our lexicon, second draft\nExported,2024-01-31\n\n" + CLEAN + "\n  \nSource: us\n",
        f"```csv\n{CLEAN}```\n",
        CLEAN + "Total,0.75\n",
        CLEAN + "Total,0.751\n",
        CLEAN + "Average,0.25\n",
        *(CLEAN.encode(name) for name in ("cp1252", "utf-8-sig", "utf-16", "utf-16-le")),
        gzip.compress(CLEAN.encode(), mtime=0),
    ],
)
def test_a_saved_file_reads_like_a_clean_one(save, content):
    assert scores(save("a.CSV", content)) == SCORES


@pytest.mark.parametrize(
    "content",
    [
        '[{"term": "up", "score": 1}, {"term": true, "score": -0.5}]',
        '{"term": "up", "score": 1}\n\n{"term": "true", "score": -0.5}',
        '{"ok": 1, "data": {"rows": [{"word": "up", "sw": 1}, {"word": "true", "sw": -0.5}]}}',
        '{"term": ["up", "true"], "score": [1, -0.5]}',
        '{"term": {"0": "up", "1": "true"}, "score": {"0": 1, "1": -0.5}}',
        '{"columns": ["term", "score"], "data": [["up", 1], ["true", -0.5]]}',
        '{"up": 1, "true": -0.5}',
        '{"up": "1", "true": "-0.5"}',
    ],
)
def test_shapes_of_json(save, content):
    assert scores(save("a.json", content)) == {"up": 1, "true": -0.5}


def test_cells_are_strings_indexed_by_line(save):
    path = save("upload", 'Title\n\nWord,Note,Rater ID\nnan,"two\nlines",007\n\n true ,,8\n')
    table = read_table(path, required=["term"], optional=["rater", "item"], name="mine.csv")
    assert table.to_dict("index") == {
        4: {"term": "nan", "Note": "two\nlines", "rater": "007"},
        7: {"term": "true", "Note": "", "rater": "8"},
    }
    assert table.attrs["file"] == "mine.csv"


@pytest.mark.parametrize("header", ["", "term\n", "Words\n", "Our word list\n\nWord\n"])
@pytest.mark.parametrize("first", ["good", "2008"])
def test_a_word_list_needs_no_header(save, header, first):
    path = save("a.txt", f"{header}{first}\n\nterm\nup, up\nword\n")
    words = read_table(path, required=["term"])["term"].tolist()
    assert words == [first, "term", "up, up", "word"]


def test_the_word_total_is_a_term(save):
    assert scores(save("a.csv", CLEAN + "Total,0.1\n")) == SCORES | {"Total": 0.1}


@pytest.mark.parametrize(
    "values", [[0.5, -0.5], [0.1, 0.2, -0.3], [0, 0], [1, -1, 1], [0.5, 0.25, -0.5]]
)
def test_a_total_may_be_zero_or_equal_to_an_entry(save, values):
    entries = dict(zip(["up", "down", "flat"], values, strict=False))
    rows = "".join(f"{term},{score}\n" for term, score in entries.items())
    assert scores(save("a.csv", f"term,score\n{rows}Total,{round(sum(values), 2)}\n")) == entries


def test_a_total_that_could_be_an_entry_is_refused(save):
    with pytest.raises(InputError, match="line 4: 'TOTAL' could be an entry or the sum"):
        scores(save("a.csv", "term,score\nGAIN,1\nLOSS,-1\nTOTAL,0\n"))


@pytest.mark.parametrize("second", ["value", "entry", "story"])
def test_a_phrase_at_the_top_of_a_list_is_no_title(save, second):
    words = read_table(save("a.txt", f"bull market\n{second}\nloss\n"), required=["term"])
    assert words["term"].tolist() == ["bull market", second, "loss"]


def test_a_row_after_a_gap_is_no_header(save):
    path = save("a.csv", "gain,positive\nloss,negative\n\nvalue,positive\nup,positive\n")
    assert read_table(path, required=[]).iloc[:, 0].tolist() == ["loss", "value", "up"]


def test_nested_keys_may_begin_late(save):
    path = save("a.jsonl", '{"term": "up"}\n' * 30 + '{"term": "down", "by": {"name": "Ann"}}\n')
    assert read_table(path, required=["term"])["by.name"].iloc[-1] == "Ann"


def test_quotes_in_tab_separated_text_are_text(save):
    path = save("a.tsv", 'term\tscore\n"up\t1\n"no" way\t2\ndown\t3\n"\t4\n')
    assert scores(path) == {'"up': 1, '"no" way': 2, "down": 3, '"': 4}


def test_the_sheet_with_the_columns_is_read(save):
    rows = [["Draft"], [], ["Term", "Score", "Day"], [True, 1.0, date(2024, 1, 31)], [2008, "#N/A"]]
    path = save("a.xlsx", workbook(about=[["Read me"]], lexicon=rows))
    assert read_table(path, required=["term", "score"]).to_dict("index") == {
        4: {"term": "true", "score": "1", "Day": "2024-01-31"},
        5: {"term": "2008", "score": "#N/A", "Day": ""},
    }


def test_a_far_off_cell_is_refused_before_the_sheet_is_laid_out(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "term"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(LimitExceeded, match="stray cells"):
        read_table(tmp_path / "a.xlsx", required=["term"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "term,score\nup,1\ndown,0,5\n", "line 3: the row has 3 cells"),
        ("a.csv", "term,score\nup\ndown,1\n", "line 2: the row has 1 cell "),
        ("a.csv", 'term,score\n"up,1\ndown,1\n', "line 2: a quote opens"),
        ("a.csv", "term,size\nup,1\n", "no column is named 'score'. It has 'term', 'size'"),
        ("a.csv", "term,score,score\nup,1,2\n", "two columns are named 'score'"),
        ("a.csv", "\n", "empty"),
        ("a.csv", random.Random(1).randbytes(2000), "not text"),
        ("a.csv.gz", gzip.compress(CLEAN.encode(), mtime=0)[:-6], "cut off"),
        ("a.jsonl", '{"term": "up", "score": 1}\n{oops}\n', "line 2: the line is not valid JSON"),
        ("a.json", '[\n{"term": "up",', "line 2: not valid JSON"),
        ("a.xlsx", "not a workbook", "damaged"),
        ("a.parquet", b"PAR1\x15 and no more", "damaged"),
        ("a.pdf", b"%PDF-1.4", "not a table"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_refusals_name_the_file_and_the_cause(save, name, content, message):
    with pytest.raises(InputError, match=f"^{name}.*{message}"):
        scores(save(name, content))


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(InputError, match=path.name):
            scores(path)


@pytest.mark.parametrize("seed", range(20))
def test_where_pieces_are_cut_changes_nothing(save, monkeypatch, seed):
    rng = random.Random(seed)
    bits = ["up", " ", ",", '"', "\n", "é", "“", "'=", ";", "\t", "\\"]
    out = io.StringIO()
    writer = csv.writer(
        out, delimiter=rng.choice(",;\t"), lineterminator=rng.choice(["\n", "\r\n"])
    )
    writer.writerow(["term", "score"])
    for _ in range(300):
        row = ["".join(rng.choices(bits, k=rng.randrange(6))) for _ in range(2)]
        writer.writerow(row if rng.random() > 0.02 else [])
    path = save("a.csv", out.getvalue(), rng.choice(["utf-8", "utf-16"]))
    whole = read_table(path, required=["term", "score"])
    monkeypatch.setattr(file, "CHUNK_BYTES", 201)
    monkeypatch.setattr("lexiwright.formats.tables.delimited._SAMPLE_BYTES", 100)
    assert len(whole) > 250
    assert read_table(path, required=["term", "score"]).equals(whole)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(save, encoding):
    path = save("a.csv", "term,score\n" + ("up" * 500 + ",1\n") * 2500 + "naïve,2\n", encoding)
    assert scores(path)["naïve"] == 2


@pytest.mark.parametrize("term", ["déjà vu", "it’s", "£5", "€", "señor", "è così"])
def test_one_accent_is_enough_to_read_a_windows_file(save, term):
    assert scores(save("a.csv", f"term,score\n{term},1\n", "cp1252")) == {term: 1}


@needs_shared_data
@pytest.mark.parametrize(
    ("path", "required", "rows", "first"),
    [
        ("lexicons/original/Economic_Lexicon.csv", ["term", "score"], 6670, ["abandon", "-0.5"]),
        ("lexicons/original/renault_l1_lexicon.csv", ["term"], 8000, ["up"]),
        ("lexicons/original/vader_lexicon.txt", [], 7520, []),
        ("ratings/vader_word_ratings.csv", ["term", "rating"], 75_200, ["$:", "-1"]),
        ("formats/mturk_batch_results.csv", ["reward"], 23, ["$0.00"]),
        ("series/original/US_Policy_Uncertainty_Data.xlsx", ["year"], 1509, ["2025"]),
    ],
)
def test_published_tables(path, required, rows, first):
    table = read_table(SHARED_DATA / path, required=required)
    assert (len(table), table[required].iloc[0].tolist()) == (rows, first)


@needs_shared_data
@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("ADS_Index_Most_Current_Vintage.xlsx", "1960-03-01"),
        ("UMCSENT_excel_resaved.csv", "1952-11-01"),
        ("yahoo_DJI.csv", "1985-01-29"),
    ],
)
def test_dates_of_downloaded_series(name, first):
    table = read_table(SHARED_DATA / "series/original" / name, required=["date"])
    days = parse_dates(table["date"], Reading(name))["date"]
    assert str(days.iloc[0].date()) == first
    assert days.is_monotonic_increasing
