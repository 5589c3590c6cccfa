"""Prose files, vendors' exports, and the folders and archives that hold them."""

import json
from datetime import date

import pytest

from harness.shared_data import SHARED_DATA, needs_shared_data
from lexiwright.errors import InputError
from lexiwright.formats.documents.preview import preview_documents
from lexiwright.formats.documents.reader import read_documents
from lexiwright.formats.files.archives import date_in_name
from lexiwright.formats.reading import Reading
from lexiwright.formats.values.dates import AmbiguousDates
from tests.library.formats.samples import zipped

PDF = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 300 200]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length 65>> stream
BT /F 12 Tf 20 100 Td (Output de-) Tj 0 -14 Td (clined.) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
"""
HTML = """<title>Rates</title><style>p {}</style><nav>Home</nav><script>track()</script>
<h1>Café</h1><p>Rates <b>ro</b>se
\f&amp;&#12;fell.</p><ul><li>One<li>Two</ul>"""


def word_xml(*paragraphs):
    body = "".join(f"<p><r><t>{paragraph}</t></r></p>" for paragraph in paragraphs)
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return {"word/document.xml": f'<document xmlns="{namespace}"><body>{body}</body></document>'}


def read(path, *fields):
    rows = [row for batch in read_documents(path) for row in batch.documents.to_pylist()]
    return [tuple(str(row[field]) for field in fields) for row in rows]


@pytest.mark.parametrize(
    "page",
    [
        "<html><body><p>One</p></body></html><html><body><p>Two</p></body></html>",
        "<main><p>One</main><main><p>Two</main>",
        "<main></main><p>One<p>Two",
    ],
)
def test_no_part_of_a_page_is_lost(save, page):
    assert read(save("a.html", page), "text") == [("One\nTwo",)]


def test_a_page_that_is_too_deep_to_read_whole_is_refused(save):
    with pytest.raises(InputError, match="nested too deeply"):
        read(save("a.html", "<p>One</p>" + "<div>" * 3000 + "Two"), "text")


def test_a_long_text_is_never_cut_short_in_silence(save):
    path = save("a.txt", "Start." + " " * 12_000_000 + "End.")
    with pytest.raises(InputError, match="longer than the limit"):
        read(path, "text")


def test_a_folder_and_its_archive_give_the_same_documents(save, tmp_path):
    members = {
        "2024-01-01 note.txt": "It’s naïve.  \r\nVery.".encode("cp1252"),
        "2024/01/02/page.HTML": HTML,
        "minutes20240103.pdf": PDF,
        "speech 4 Jan 2024.docx": zipped(word_xml("Jobs gr</t></r><r><t>ew.", "Much.")),
        "table.csv": "date;text\n2024-01-05;In a table.\n",
        "undated.txt": "Last.",
        "__MACOSX/._undated.txt": "clutter",
        ".DS_Store": "clutter",
        "~$speech.docx": "clutter",
        "x/broken.pdf": "%PDF-1.4 and no more",
        "x/photo.png": b"\x89PNG",
    }
    for name, content in members.items():
        save(f"corpus/{name}", content)
    for path in (tmp_path / "corpus", save("corpus.zip", zipped(members))):
        assert read(path, "title", "date", "text") == [
            ("2024-01-01 note", "2024-01-01", "It’s naïve.\nVery."),
            ("Rates", "2024-01-02", "Café\nRates rose & fell.\nOne\nTwo"),
            ("minutes20240103", "2024-01-03", "Output declined."),
            ("speech 4 Jan 2024", "2024-01-04", "Jobs grew.\nMuch."),
            ("", "2024-01-05", "In a table."),
            ("undated", "None", "Last."),
        ]
        rejected = [reject.file for batch in read_documents(path) for reject in batch.rejects]
        assert rejected == [f"{path.name}/x/broken.pdf", f"{path.name}/x/photo.png"]


@pytest.mark.parametrize("note", ["README", "README.txt", "docs/ReadMe.md", "LICENSE.txt"])
def test_a_readme_is_no_document_and_costs_no_dates(save, tmp_path, note):
    members = {"1789-a.txt": "One.", "1793-readme.txt": "Two.", note: "Addresses since 1789."}
    for name, content in members.items():
        save(f"corpus/{name}", content)
    for path in (tmp_path / "corpus", save("corpus.zip", zipped(members))):
        assert read(path, "date", "text") == [("1789-01-01", "One."), ("1793-01-01", "Two.")]
        reading = Reading(path.name)
        assert not any(batch.rejects for batch in read_documents(path, reading))
        assert [each.examples for each in reading.left_out] == [[note]]


def test_the_file_that_keeps_years_from_counting_is_named_with_the_remedy(save):
    path = save("a.zip", zipped({"1789-a.txt": "One.", "1793-b.txt": "Two.", "notes.txt": "Ours."}))
    unsure, told = Reading("a.zip"), Reading("a.zip", {"date_pattern": "%Y"})
    list(read_documents(path, unsure))
    assert "because notes.txt has none" in unsure.facts["Years in the names"]
    [batch] = read_documents(path, told)
    assert batch.documents["date"].to_pylist() == [date(1789, 1, 1), date(1793, 1, 1), None]
    assert "Years in the names" not in told.facts


def test_a_readme_by_itself_is_read(save):
    assert read(save("a.zip", zipped({"README.txt": "One."})), "text") == [("One.",)]


def test_a_file_in_another_encoding_than_the_rest_is_named(save):
    members = {"a.txt": "A naïve café.".encode("cp1252"), "b.txt": "A café.", "c.txt": "Plain."}
    reading = Reading("a.zip")
    list(read_documents(save("a.zip", zipped(members)), reading))
    assert reading.choices["encoding"].value == "utf-8"
    others = {label: value for label, value in reading.facts.items() if "Read as" in label}
    assert others == {"Read as Western European (Windows 1252)": "a.txt"}


def test_an_upload_is_dated_by_the_name_that_the_user_knows(save):
    preview = preview_documents(save("19990101", "Prices rose."), Reading("2024-01-31.txt"))
    assert (preview["kind"], preview["columns"]) == ("Plain text", [])
    assert preview["rows"][0]["date"] == date(2024, 1, 31)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("report_2024_01_31_v2.txt", "2024_01_31"),
        ("fomc20240131a.htm", "20240131"),
        ("31.01.2024.pdf", "31.01.2024"),
        ("speech January 31, 2024.docx", "January 31, 2024"),
        ("2024-01-boston.txt", "2024-01"),
        ("2023-05/2024-01-31.txt", "2024-01-31"),
        ("2024-02-30.txt", "2024-02-30"),
        ("article 2019.txt", ""),
        ("doc_12345.txt", ""),
        ("0001193125-20-012345.txt", ""),
    ],
)
def test_dates_in_names(name, written):
    assert date_in_name(name) == written


def test_all_names_settle_the_date_order(save):
    members = {f"01-02-2024 {number}.txt": "Text." for number in range(120)}
    with pytest.raises(AmbiguousDates, match=r"a\.zip/01-02-2024 0\.txt"):
        read(save("a.zip", zipped(members)))
    path = save("b.zip", zipped(members | {"13-02-2024.txt": "Text."}))
    assert set(read(path, "date")) == {("2024-02-01",), ("2024-02-13",)}


def test_an_empty_archive_is_refused(save):
    with pytest.raises(InputError, match="holds no files"):
        read(save("a.zip", zipped({})))


def test_a_nexis_article_needs_no_body_heading(save):
    article = ["Rates rise", "The Post", "July 1, 2019 Monday, Final Edition", "Length:\xa02 words"]
    path = save("a.docx", zipped(word_xml(*article, "They rose.", "End of Document")))
    assert read(path, "title", "source", "date", "text") == [
        ("Rates rise", "The Post", "2019-07-01", "They rose.")
    ]


def test_times_summaries_are_joined_without_repeats(save):
    shared = {"headline": {"main": "Rates"}, "pub_date": "2020-01-01T05:00:00+0000"}
    docs = [
        shared | {"abstract": "Up.", "snippet": "Up.", "lead_paragraph": "Rates rose."},
        shared | {"abstract": "Rates fell...", "lead_paragraph": "Rates fell far."},
    ]
    path = save("a.json", json.dumps({"response": {"docs": docs}}))
    assert read(path, "title", "text") == [
        ("Rates", "Up.\nRates rose."),
        ("Rates", "Rates fell far."),
    ]


@needs_shared_data
@pytest.mark.parametrize(
    ("name", "count", "last"),
    [
        ("factiva_display_format.html", 4, ("2017-10-28", "Irish Independent", "News")),
        ("factiva_field_tags_french_ui.html", 2, ("2011-12-29", "Ouest France", "Infolocale")),
        ("nexis_uni_sample.docx", 10, ("2019-07-02", "The Guardian(London)", "OPINION")),
        ("nyt_article_search_api.json", 1, ("2018-10-26", "The New York Times", "Science")),
    ],
)
def test_vendors_exports(name, count, last):
    rows = read(SHARED_DATA / "formats" / name, "date", "source", "section", "title", "text")
    assert (len(rows), rows[-1][:3]) == (count, last)
    for *_, title, text in rows:
        assert title
        assert not any(label in text for label in ("Length:", "Load-Date", "Document ", "(c)"))
