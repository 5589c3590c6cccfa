from datetime import date, datetime, timedelta

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiwright.errors import InputError
from lexiwright.formats.reading import Question, Reading
from lexiwright.formats.values.dates import AmbiguousDates, parse_dates


def parse(*cells, order=None):
    column = pd.Series(cells, index=range(2, len(cells) + 2), name="date", dtype="str")
    return parse_dates(column, Reading("a.csv", {"date_order": order}))


def days(*cells, order=None):
    return parse(*cells, order=order)["date"].dt.strftime("%Y-%m-%d").tolist()


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-01-31", "2024/1/31", "2024:01:31", "20240131", "31.01.2024", "1/31/24", "45322"),
        *("31 Jan 2024", "31-Jan-24", "January 31st, 2024", "Wednesday, 31. Januar 2024"),
        *("31 de enero de 2024", "31JAN2024", "2024年1月31日", "1706659200000", "20240131.0"),
    ],
)
def test_spellings_of_a_day(cell):
    assert days(cell) == ["2024-01-31"]
    assert parse(cell)["time"].isna().all()


@pytest.mark.parametrize("cell", ["2024-04", "202404", "2024M04", "2024Q2", "Apr-24", "4/2024"])
def test_a_period_is_its_first_day(cell):
    assert days(cell) == ["2024-04-01"]


@pytest.mark.parametrize(
    ("cell", "time"),
    [
        ("2024-01-31T23:30:00-05:00", "23:30:00-05:00"),
        ("2024-01-31T00:30:00.123+0900", "00:30:00+09:00"),
        ("2024-01-31 23:30", "23:30:00"),
        ("2024-01-31 23:30:00 UTC", "23:30:00+00:00"),
        ("1/31/2024 12:05 AM", "00:05:00"),
        ("Wed, 31 Jan 2024 23:30:00 -0500", "23:30:00-05:00"),
        ("Wed Jan 31 11:14:58 PST 2024", "11:14:58 PST"),
        ("45322.75", "18:00:00"),
    ],
)
def test_a_timestamp_keeps_its_written_day_and_time(cell, time):
    assert days(cell) == ["2024-01-31"]
    assert parse(cell)["time"].tolist() == [time]


def test_two_digit_years_lie_in_the_past():
    assert days("11/1/52", "12/13/05") == ["1952-11-01", "2005-12-13"]


def test_any_date_in_the_column_settles_the_order():
    assert days("01/02/2024", "13/02/2024")[0] == "2024-02-01"
    assert days("01/02/2024", "02/13/2024")[0] == "2024-01-02"
    assert days("13/02/2024", "02/14/2024", "3/3/2024") == [
        "2024-02-13",
        "2024-02-14",
        "2024-03-03",
    ]


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-01-13", "01/02/2024"],
        ["13/01/2024", "01/02/2024", "01/13/2024"],
        ["", "24-01-31"],
    ],
)
def test_doubt_is_never_settled_by_a_guess(cells):
    with pytest.raises(AmbiguousDates, match=f"a.csv, line 3, column 'date': '{cells[1]}'"):
        parse(*cells)


def test_more_than_a_year_of_monthly_dates_settles_the_order():
    months = [(2023 + index // 12, index % 12 + 1) for index in range(13)]
    assert days(*(f"{month}/1/{year}" for year, month in months))[1] == "2023-02-01"
    assert days(*(f"1/{month}/{year}" for year, month in months))[1] == "2023-02-01"
    with pytest.raises(AmbiguousDates):
        days(*(f"{month}/1/{year}" for year, month in months[:12]))


def test_a_chosen_order_is_binding():
    assert days("01/02/2024", order="mdy") == ["2024-01-02"]
    with pytest.raises(InputError, match="'13/02/2024' is not a date"):
        parse("13/02/2024", order="mdy")


@pytest.mark.parametrize("cell", ["2023-02-29", "yesterday", "Jan 24", "12", "2024-01-31 25:00"])
def test_what_is_no_date_is_refused(cell):
    with pytest.raises(InputError, match=r"line 2.*is not a date"):
        parse(cell)


def test_an_empty_cell_is_missing():
    assert parse("", "NA")["date"].isna().all()


@given(
    st.lists(st.dates(date(1850, 1, 1), date(2100, 1, 1)), min_size=1),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%b %d, %Y", "%A %d %B %Y", "%Y%m%d"]),
)
def test_a_column_is_read_rightly_or_questioned(dates, spelling):
    try:
        assert days(*(day.strftime(spelling) for day in dates)) == list(map(str, dates))
    except AmbiguousDates:
        assert all(day.day <= 12 for day in dates)


@given(
    st.lists(st.datetimes(datetime(1974, 1, 1), datetime(2100, 1, 1)), min_size=1),
    st.sampled_from(
        [
            *(f"{{:{form}}}".format for form in ("%FT%T+09:00", "%F %R", "%b %d, %Y %I:%M %p")),
            lambda moment: str((moment.date() - date(1899, 12, 30)).days),
            lambda moment: str((moment - datetime(1970, 1, 1)) // timedelta(seconds=1)),
            lambda moment: str((moment - datetime(1970, 1, 1)) // timedelta(milliseconds=1)),
        ]
    ),
)
def test_a_moment_gives_the_day_as_written(moments, spell):
    try:
        assert days(*map(spell, moments)) == [str(moment.date()) for moment in moments]
    except Question:  # They could count from 1960.
        assert spell(moments[0]).isdigit()
        assert not 1980 <= max(moments).year <= date.today().year


BITS = [*"-/.,: TZQ+²٣", "0", "1", "13", "31", "99", "2024", "0000", "99999", "May", "pm", "年"]


@given(st.lists(st.lists(st.sampled_from(BITS), max_size=9).map("".join) | st.text(), max_size=3))
def test_any_cell_is_a_date_or_refused(cells):
    try:
        assert parse(*cells)["date"].dropna().dt.year.between(1500, 2200).all()
    except InputError as refusal:
        assert ", line " in str(refusal)


def test_a_year_with_one_decimal_is_no_month():
    assert days("1871.01", "1871.10") == ["1871-01-01", "1871-10-01"]
    with pytest.raises(InputError, match="is not a date"):
        parse("1871.1")
