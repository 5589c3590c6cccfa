"""What a corpus's reading shows, and what it asks."""

import pytest

from lexiwright.formats.documents.reader import read_documents
from lexiwright.formats.reading import Question, Reading

ACCOUNTS = ["2016/mg160407.en.txt", "2016/mg161117.en.txt", "2020/ecb.mg200409~a1b2.en.txt"]
DAYS = ["2016-04-07", "2016-11-17", "2020-04-09"]


def read(path, field="date", **given):
    batches = read_documents(path, Reading(path.name, given))
    return [str(value) for batch in batches for value in batch.documents[field].to_pylist()]


def asked(path, **given):
    with pytest.raises(Question) as raised:
        read(path, **given)
    return raised.value.choice.name, str(raised.value)


@pytest.fixture
def folder(save, tmp_path):
    def folder(names):
        for name in names:
            save(f"all/{name}", "Prices rose.")
        return tmp_path / "all"

    return folder


def test_the_folders_years_settle_short_dates(folder):
    assert read(folder(ACCOUNTS)) == DAYS


def test_short_dates_alone_are_a_question(folder):
    path = folder(name[5:] for name in ACCOUNTS)
    assert asked(path)[0] == "date_pattern"
    assert sorted(read(path, date_pattern="mg%y%m%d")) == DAYS
    assert read(path, date_pattern="none") == ["None"] * 3


def test_one_name_may_be_a_month_or_a_day(folder):
    assert "September 2004" in asked(folder(["mg200409.txt"]))[1]


def test_a_year_of_months_needs_no_question(folder):
    assert read(folder(f"bb2004{month:02}.txt" for month in range(1, 13)))[-1] == "2004-12-01"


@pytest.mark.parametrize("pattern", ["%q", "%d", "%y%y", "%Y-%m-%d", "%"])
def test_a_pattern_that_fits_nothing_is_a_question(folder, pattern):
    assert asked(folder(ACCOUNTS), date_pattern=pattern)[0] == "date_pattern"


def test_a_pattern_takes_months_by_name(folder):
    assert read(folder(["no 12 of 7apr16.txt"]), date_pattern="%d%b%y") == ["2016-04-07"]


def test_a_date_against_its_folder_is_a_question(folder):
    path = folder(["2016/2016-04-07.txt", "2016/2007-04-16.txt"])
    assert "not in its folder's year" in asked(path)[1]
    assert read(path, odd_dates="keep") == ["2007-04-16", "2016-04-07"]


def test_dates_centuries_apart_are_a_question(save):
    path = save("a.csv", "date,text\n160407,a\n161103,b\n200409,c\n")
    assert "1604-07-01 to 2004-09-01" in asked(path)[1]
    assert read(path, date_pattern="%y%m%d")[0] == "2016-04-07"
    assert read(path, odd_dates="keep")[0] == "1604-07-01"


def test_two_centuries_of_speeches_are_no_question(save):
    rows = "".join(f"{year},a\n" for year in range(1790, 2020, 4))
    assert len(read(save("a.csv", f"date,text\n{rows}"))) == 58


def test_a_year_that_may_come_first_is_a_question(save):
    path = save("a.csv", "date,text\n24/01/15,a\n24/02/20,b\n23/11/05,c\n")
    assert asked(path)[0] == "date_order"
    assert read(path, date_order="ymd")[0] == "2024-01-15"


def test_a_source_is_given_to_documents_without_one(save):
    path = save("a.csv", "source,text\nPost,a\n,b\n")
    assert read(path, "source", source="ECB") == ["Post", "ECB"]


def test_a_files_encoding_is_asked_about_in_a_folder_too(save):
    path = save("all/a.txt", "Wzrost był słaby.", "cp1250").parent
    assert asked(path)[0] == "encoding"
    assert read(path, "text", encoding="cp1250") == ["Wzrost był słaby."]


def test_a_list_beside_the_texts_is_only_left_out(save, folder):
    save("all/index.csv", "file,pages\na,1\n")
    assert read(folder(["a.txt"]), "text") == ["Prices rose."]


def test_one_stray_byte_is_never_misread(save):
    rows = "date,text\n" + "2021-03-15,Firms don’t expect a slump\n" * 3
    path = save("a.csv", rows.encode() + b"2021-04-01,The caf\xe9 is busy\n")
    assert "line 5" in asked(path)[1]


def test_a_fraction_does_not_read_as_the_number_of_accented_words(save):
    reading = Reading("a.txt", {})
    list(read_documents(save("a.txt", "Prices rose by ½ percent."), reading))
    assert reading.facts["Accented words"] == "“½”"


def test_the_reading_tells_what_was_found_and_left_out(save):
    rows = "date,url,desk,body\n2024-01-05,u,News,A café\nsoon,u,News,b\n2024-03-01,u,Sport,c\n"
    reading = Reading("a.csv", {"skip_sections": ["sport"]})
    list(read_documents(save("a.csv", rows + ",u,News,d\n", "cp1252"), reading))
    assert reading.facts == {
        "Format": "CSV or TSV",
        "Accented words": "café",
        "Documents": "2",
        "Dates": "2024-01-05 to 2024-01-05",
        "Without a date": "1",
        "Sections": "News | Sport",
    }
    assert list(map(str, reading.left_out)) == [
        "1 column (url): not needed",
        "1 line (3): the date 'soon' cannot be read",
        "1 document: outside the filters",
    ]
    assert reading.rows == [["2024-01-05", "News", "A café"], ["", "News", "d"]]


def test_a_preview_reads_only_the_beginning(save):
    reading = Reading("a.csv", most_rows=100)
    batches = read_documents(save("a.csv", "id,text\n" + "1,up\n" * 50_000), reading)
    assert sum(len(batch.documents) for batch in batches) < 25_000
    assert reading.is_partial


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("bills&notes; AT&amp;T", "bills&notes; AT&T"),
        ("<p>IBM <IBM.N> fell, as x<y shows</p>", "IBM <IBM.N> fell, as x<y shows"),
        ("<p hidden>Rates</p><!-- x --><a href='/a'>rose</a> <img src='/cut", "Rates\nrose"),
    ],
)
def test_only_markup_is_taken_out_of_a_cell(save, cell, text):
    assert read(save("a.csv", f'date,text\n2020-01-01,"{cell}"\n'), "text") == [text]


def test_labels_quoted_in_a_proquest_article_do_not_end_it(save):
    text = ["The notice read:", "Location: Leeds", "Name: The Mill", "It closes in May."]
    below = ["Location: England", "Publication date: Mar 3, 2021", "ProQuest document ID: 1"]
    lines = ["A notice", f"Full text: {text[0]}", *text[1:], *below]
    assert read(save("a.txt", "\n\n".join(lines)), "text") == ["\n".join(text)]


@pytest.mark.parametrize("label", ["SUBJECT", "NOTES", "URL"])
def test_a_memo_quoted_in_a_nexis_article_does_not_end_it(save, label):
    text = ["The memo read:", f"{label}: Rates", "They must rise."]
    above = ["1 of 1 DOCUMENTS", "The Courier", "March 3, 2021", "A memo", "LENGTH: 8 words"]
    below = ["SUBJECT: BANKS (90%)", "LOAD-DATE: March 4, 2021"]
    assert read(save("a.txt", "\n\n".join(above + text + below)), "text") == ["\n".join(text)]


def test_a_code_page_given_for_a_folder_spares_its_unicode_files(save):
    texts = {"cp1250": "Wzrost był słaby.", "utf-16": "Płace rosną.", "utf-8": "We don’t know."}
    for encoding, text in texts.items():
        path = save(f"all/{encoding}.txt", text, encoding).parent
    assert asked(path)[0] == "encoding"
    assert read(path, "text", encoding="cp1250") == list(texts.values())
