"""Dates as bare numbers, which Excel, Stata, SAS and R count from different years."""

from datetime import date, timedelta

import pandas as pd
import pyarrow as pa
import pytest

from lexiwright.errors import InputError
from lexiwright.formats.documents.reader import read_documents
from lexiwright.formats.reading import Question, Reading
from lexiwright.formats.series.reader import read_dated
from lexiwright.formats.values.dates import DateReader
from lexiwright.lexicons.files.reader import read_lexicon

DAYS = ["2020-01-01", "2020-01-02"]


def as_corpus(path, reading):
    batches = read_documents(path, reading)
    return [str(day) for batch in batches for day in batch.documents["date"].to_pylist()]


def as_series(path, reading):
    return read_dated(path, reading)[0].index.strftime("%Y-%m-%d").tolist()


@pytest.fixture(params=[as_corpus, as_series])
def read(request, save):
    def read(*cells, **given):
        rows = "".join(f"{cell},Prices rose.,{n}.5\n" for n, cell in enumerate(cells))
        return request.param(save("a.csv", "date,text,x\n" + rows), Reading("a.csv", given))

    return read


@pytest.mark.parametrize(
    ("origin", "cells"),
    [
        ("stata", ["21915", "21916"]),
        ("stata", ["21915.0", "21916.0"]),
        ("r", ["18262", "18263"]),
        ("excel", ["43831", "43832"]),
        ("stata", ["1893456000", "1893542400"]),
        ("stata", ["1893456000000", "1893542400000"]),
        ("r", ["1577836800", "1577923200"]),
    ],
)
def test_numbers_count_from_the_chosen_origin(read, origin, cells):
    assert read(*cells, date_origin=origin) == DAYS


def test_a_mark_between_thousands_is_no_decimal_point(save):
    path = save("a.csv", 'date,text\n"21,915",Prices rose.\n21.916,Prices fell.\n')
    assert as_corpus(path, Reading("a.csv", {"date_origin": "stata"})) == DAYS


def test_numbers_that_could_be_statas_are_a_question(read):
    with pytest.raises(Question) as asked:
        read("21915", "21916")
    assert asked.value.choice.name == "date_origin"
    assert "line 2" in str(asked.value)
    assert (
        "'21915' could be 31 December 1959 counted from 1900 (Excel), or 1 January 2020 counted "
        "from 1960 (Stata, SAS), or 1 January 2030 counted from 1970 (R, Unix)."
    ) in str(asked.value)


def test_a_code_for_no_value_does_not_prove_excel(read):
    with pytest.raises(Question, match="'21915' could be"):
        read("21915", "99999")


def test_a_column_that_reaches_1980_is_excels(read):
    assert read("43831", "43832") == DAYS
    assert read("21916", "29221") == ["1960-01-01", "1980-01-01"]


def test_a_later_piece_of_the_column_proves_excel():
    reading = Reading("a.csv")
    reader = DateReader(reading, lambda: ["21916", "43831"])
    assert reader.read(pa.array(["21916"]), str).days.to_pylist() == [date(1960, 1, 1)]
    assert reading.choices["date_origin"].in_words == "1900 (Excel)"


def test_recent_seconds_from_1960_are_a_question(read):
    seconds = (date.today() - timedelta(days=400) - date(1960, 1, 1)).days * 86_400
    for unit in (1, 1000):
        with pytest.raises(Question, match=r"counted from 1960 \(Stata, SAS\), or"):
            read(seconds * unit, (seconds + 86_400) * unit)
    assert read("1577836800", "1577923200") == DAYS


def test_with_an_origin_short_numbers_are_days_and_not_years(save):
    path = save("a.csv", "date,text\n-1,Prices rose.\n0,Prices fell.\n2020,Prices held.\n")
    days = as_corpus(path, Reading("a.csv", {"date_origin": "stata"}))
    assert days == ["1959-12-31", "1960-01-01", "1965-07-13"]


@pytest.mark.parametrize("cells", [(720, 721), (9999, 10_000, 10_001)])
def test_a_series_on_short_numbers_is_refused_with_the_cause(save, cells):
    path = save("a.csv", "date,x\n" + "".join(f"{cell},1.5\n" for cell in cells))
    with pytest.raises(InputError, match=r"line 2.*as Stata, SAS and R do, give it a date format"):
        read_dated(path)


@pytest.mark.parametrize("reader", [as_corpus, as_series])
def test_a_workbooks_date_format_settles_it(tmp_path, reader):
    days = ["1960-01-01", "1960-01-02"]
    table = pd.DataFrame({"date": pd.to_datetime(days), "text": "Prices rose.", "x": [1.5, 2.5]})
    table.to_excel(tmp_path / "a.xlsx", index=False)
    assert reader(tmp_path / "a.xlsx", Reading("a.xlsx")) == days


def test_a_lexicon_in_stata_keeps_the_day_of_its_fit(tmp_path):
    table = pd.DataFrame({"term": ["good", "bad"], "score": [0.5, -0.5]})
    table["fitted_until"] = pd.Timestamp("2020-01-01")
    table.to_stata(tmp_path / "a.dta", write_index=False, convert_dates={"fitted_until": "td"})
    assert read_lexicon(tmp_path / "a.dta").entries["fitted_until"].max() == "2020-01-01"


@pytest.mark.parametrize("reader", [as_corpus, as_series])
@pytest.mark.parametrize(("unit", "second"), [("td", "01-02"), ("tc", "01-02"), ("tq", "04-01")])
def test_a_stata_files_date_format_settles_it(tmp_path, reader, unit, second):
    days = ["2020-01-01", f"2020-{second}"]
    table = pd.DataFrame({"date": pd.to_datetime(days), "text": "Prices rose.", "x": [1.5, 2.5]})
    table.to_stata(tmp_path / "a.dta", write_index=False, convert_dates={"date": unit})
    assert reader(tmp_path / "a.dta", Reading("a.dta")) == days
    table.assign(date=[21915, 21916]).to_stata(tmp_path / "a.dta", write_index=False)
    with pytest.raises(Question, match="'21915' could be"):
        reader(tmp_path / "a.dta", Reading("a.dta"))


def test_a_stata_file_that_repeats_a_label_is_not_called_damaged(tmp_path):
    path = tmp_path / "words.dta"
    words = pd.DataFrame({"term": ["boom", "bust"], "score": [1, -1]})
    words.to_stata(path, write_index=False, value_labels={"score": {1: "strong", -1: "strong"}})
    with pytest.raises(InputError, match="two values of “score” have the same label"):
        read_lexicon(path)
