import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from harness.tabs import Tab
from harness.team import run_jobs
from lexicon.importing import LexiconUpload
from lexicon.lexicons import usable_lexicons
from lexicon.models import Entry
from lexicon.tables import entry_table
from lexiwright.lexicons.files.reader import read_lexicon

OURS = "term,score\ndecline,-0.5\nGood,0.123456789012\ngood,0.9\n:-),1\nflat,0\nété,-0.1\n"
THEIRS = "word,category\ndecline,positive\ngood,positive\nflat,negative\nété,légal\n=x,negative\n"


@pytest.fixture
def upload(team):
    def send(content, name="words.csv"):
        file, client = SimpleUploadedFile(name, content.encode()), team.client(team.researcher)
        preview = client.post(team.url("lexicons"), {"file": file})
        return client.post(preview.url, {"confirm": "", "previewed": "{}"}, follow=True)

    return send


def test_an_import_keeps_its_precision_and_reports_what_it_found(team, upload):
    lexicon = upload(OURS).context["lexicon"]
    assert lexicon.entries.get(term="good").score == 0.123456789012
    assert list(lexicon.findings.order_by("pk").values_list("kind", "term", "detail")) == [
        ("duplicates", "good", "lines 3, 4"),
        ("conflicts", "good", "lines 3, 4 give 0.123457, 0.9; 0.123457 is used"),
        ("unmatchable", ":-)", "has signs that are no part of a word"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term,score\ngood,1\nbad,x\nfine,1\n", "words.csv, line 3"),
        (f"term,score\n{'x' * 121},1\n", "longer than the limit of 120"),
    ],
)
def test_a_bad_file_stores_nothing(team, upload, content, message):
    assert message in upload(content).text
    assert not team.study.lexicons.exists()


def test_forms_are_shown_first_and_then_added_to_a_copy(team, upload):
    team.import_documents([{"text": "Sales declined, and declined again: a decline in goods."}])
    lexicon, client = upload(OURS).context["lexicon"], team.client(team.researcher)
    offer = client.get(team.url("api-forms", lexicon.pk)).json()
    assert (offer["sample_words"], offer["matches_before"], offer["matches_after"]) == (9, 1, 3)
    assert offer["examples"][0] == {
        "form": "declined",
        "term": "decline",
        "score": -0.5,
        "matches": 2,
    }

    copy = client.post(team.url("add-forms", lexicon.pk), follow=True).context["lexicon"]
    assert (copy.name, copy.forms, lexicon.forms) == ("words, with forms", offer["forms"], 0)
    assert copy.entries.get(term="good").forms == ["best", "better"]


def test_an_imported_lexicon_downloads_and_imports_back(team, upload, tmp_path):
    lexicon, client = upload(THEIRS).context["lexicon"], team.client(team.authors[0])
    for suffix in ("csv", "xlsx", "json", "parquet"):
        path = tmp_path / f"again.{suffix}"
        path.write_bytes(client.get(team.url("lexicon-file", lexicon.pk, suffix)).content)
        assert read_lexicon(path).entries.equals(entry_table(lexicon)), suffix
    found = client.get(lexicon.get_absolute_url(), {"category": "légal"}).context["page"]
    assert [entry.term for entry in found] == ["été"]


def test_two_lexicons_are_compared(team, upload):
    a, b = (upload(content).context["lexicon"].pk for content in (OURS, THEIRS))
    client = team.client(team.authors[0])
    page = client.get(team.url("compare"), {"a": a, "b": b})
    summary = client.get(team.url("api-compare", a, b)).json()
    assert page.context["summary"] == summary
    assert [summary[key] for key in ("common", "agree", "only_a", "only_b")] == [3, 1, 2, 1]
    assert client.get(team.url("disagreements", a, b)).text == (
        "term,score_a,score_b,kind\ndecline,-0.5,1.0,opposite\nflat,0.0,-1.0,neutral in one\n"
    )
    assert "mark-line" in client.get(team.url("scatter", a, b)).text


def test_only_an_admin_or_its_importer_removes_a_lexicon(team, upload):
    url = team.url("api-lexicon", upload(OURS).context["lexicon"].pk)
    assert team.client(team.join("researcher")).delete(url).status_code == 400
    assert usable_lexicons(team.study).count() == 1
    assert team.client(team.researcher).delete(url).status_code == 204
    assert not usable_lexicons(team.study)


NORMS = "word,mean\nboom,7\nslump,2\ntable,5\n"


def sent(content, name="norms.csv"):
    return SimpleUploadedFile(name, content.encode())


def preview_of(team, *files):
    client = team.client(team.researcher)
    return Tab(client, client.post(team.url("lexicons"), {"file": files}).url)


def test_a_scale_is_asked_for_shown_on_the_lexicons_page_and_offered_again(team):
    tab = preview_of(team, sent(NORMS))
    assert "no term would be negative" in tab.text and not team.study.lexicons.exists()
    assert "1 negative, 1 positive, 1 neither" in tab.press("Answer", range_0="1", range_1="9").text
    assert (
        tab.press("Import").notices[0] == "Imported norms with 3 terms: 1 negative and 1 positive."
    )
    assert "How Lexiwright read norms.csv" in tab.text and "1 to 9" in tab.text
    assert entry_table(team.study.lexicons.get())["score"].tolist() == [0.5, -0.75, 0]
    assert "It is read with the same choices" in preview_of(team, sent(NORMS)).text


def test_a_lexicon_that_truly_is_all_positive_is_kept_and_its_download_needs_no_answer(
    team, upload
):
    preview_of(team, sent(NORMS)).press("Answer", sign="positive").press("Import")
    lexicon = team.study.lexicons.get()
    download = team.client(team.researcher).get(team.url("lexicon-file", lexicon.pk, "csv"))
    assert entry_table(lexicon)["score"].tolist() == [7, 2, 5]
    assert upload(download.text).context["lexicon"].checksum == lexicon.checksum


def test_a_file_of_each_sign_makes_one_lexicon(team):
    files = sent("boom\nfine\n", "positive-words.txt"), sent("slump\nfine\n", "negative-words.txt")
    preview_of(team, *files).press("Import")
    lexicon = team.study.lexicons.get()
    assert dict(lexicon.entries.values_list("term", "score")) == {"boom": 1, "slump": -1, "fine": 0}
    assert lexicon.name == "negative-words and positive-words"


def test_the_api_asks_by_field_and_answers_with_the_lexicon_and_its_reading(team):
    client, url = team.client(team.researcher), team.url("api-lexicons")
    asked = client.post(url, {"file": sent(NORMS)})
    assert asked.status_code == 400 and "`sign`" in asked.json()["range"][0]
    previewed = client.post(url, {"file": sent(NORMS), "range": [1, 9], "preview": True}).json()
    assert previewed["reading"]["rows"][0] == ["boom", "0.5"] and not team.study.lexicons.exists()
    made = client.post(url, {"file": sent(NORMS), "range": [1, 9], "name": "Norms"})
    assert (made.status_code, made.json()["name"], made.json()["negative"]) == (201, "Norms", 1)
    assert client.get(team.url("api-lexicon", made.json()["id"])).json() == made.json()


def test_a_large_lexicon_is_read_in_a_job_which_asks_what_only_the_whole_file_shows(
    team, monkeypatch
):
    monkeypatch.setattr(LexiconUpload, "rows_at_once", 2)
    tab = preview_of(team, sent(NORMS)).press("Import")
    assert "Importing" in tab.text
    run_jobs()
    assert not Entry.objects.exists()
    tab = Tab(team.client(team.researcher), team.study.readings.get().get_absolute_url())
    tab.press("Answer", range_0="1", range_1="9").press("Import")
    assert not Entry.objects.exists()
    run_jobs()
    lexicon = team.study.lexicons.get()
    assert (lexicon.size, lexicon.negative, lexicon.reading.shown["is_partial"]) == (3, 1, False)


def test_compare_never_takes_another_lexicon_than_the_one_asked_for(team, upload):
    a, b = (upload(content).context["lexicon"] for content in (OURS, THEIRS))
    client = team.client(team.authors[0])
    for query, problem in (({"b": a.pk}, "A and B are both"), ({"b": 10**6}, "B is not on the")):
        page = client.get(team.url("compare"), {"a": a.pk} | query)
        assert problem in page.text and "summary" not in page.context
    page = client.get(team.url("compare"), {"b": b.pk})
    assert (page.context["a"], page.context["b"]) == (a, b)


def test_a_repeated_action_says_that_it_changed_nothing(team, upload):
    url = team.url("add-forms", upload(OURS).context["lexicon"].pk)
    client = team.client(team.researcher)
    first, second = (client.post(url, follow=True).text for _ in range(2))
    assert "Nothing was changed" not in first and "Nothing was changed" in second
    assert team.study.lexicons.count() == 2
