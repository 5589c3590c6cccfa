"""A file's way through preview, question, job and API, with the concept list as the example."""

import json
from datetime import timedelta
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from django.utils import timezone

from corpus.concept_files import ConceptListUpload
from corpus.queries import concept_pairs
from harness.team import at_once, run_jobs
from lexiwright.formats.options import RANGE
from lexiwright.formats.reading import Option, Reading, Shape
from lexiwright_site.cli import main
from lexiwright_site.commands.readings import reading_options
from studies.errors import Refused
from studies.readings import uploads
from studies.readings.forms import ChoicesForm

LIST = "concept,polarity,note\nwidget,good,new\nprofit,bad,changed\n"
UNCLEAR = "thing,when up\nwidget,good\n"
ANSWERS = {"concept_column": "thing", "polarity_column": "when up"}


def file(content):
    return SimpleUploadedFile("c.csv", content if isinstance(content, bytes) else content.encode())


def polarity(team, term):
    return dict(concept_pairs(team.study)).get(term)


def waiting_files(settings):
    return list(settings.FILE_UPLOAD_TEMP_DIR.iterdir())


def upload(team, content, **fields):
    client = team.client(team.authors[0])
    return client, client.post(team.url("concepts"), {"file": file(content), **fields}).url


def confirm(client, url, **choices):
    sent = {"confirm": "", "previewed": json.dumps(choices, sort_keys=True), **choices}
    return client.post(url, sent, follow=True)


def test_nothing_is_stored_until_it_is_confirmed_and_then_only_once(team, settings):
    client, url = upload(team, LIST)
    page = client.get(url).text
    assert "1 added, 1 with another polarity, 0 removed" in page
    assert "1 column (note): not needed" in page
    assert polarity(team, "widget") is None

    assert "Concepts from c.csv: 1 added" in confirm(client, url).text
    assert (polarity(team, "widget"), polarity(team, "profit")) == (1, -1)
    assert "How Lexiwright read c.csv" in client.get(url).text
    assert not waiting_files(settings)

    team.study.concepts.filter(term="widget").delete()
    assert "imported already" in confirm(client, url).text
    assert polarity(team, "widget") is None


def test_a_question_at_confirming_is_shown_whatever_another_tab_chose(team):
    client, url = upload(team, UNCLEAR)
    client.post(url, ANSWERS)
    page = confirm(client, url).text
    assert "Nothing is imported yet" in page
    assert "A question about this file" in page
    assert polarity(team, "widget") is None


def test_two_confirmations_at_once_store_once(live_team):
    admin = live_team.admin
    record = uploads.receive(admin, ConceptListUpload, file(LIST), replace=False)

    def press():
        try:
            uploads.confirm(admin, admin.study.readings.get(pk=record.pk), {})
        except Refused as refusal:
            return str(refusal)

    outcomes = at_once([press] * 4)
    assert outcomes.count(None) == 1
    assert admin.study.audit_entries.filter(action="Imported concepts").count() == 1


def test_a_question_is_answered_once_for_a_file(team):
    client, url = upload(team, UNCLEAR)
    page = client.get(url).text
    assert "no column is named &#x27;concept&#x27;" in page
    assert 'name="confirm"' not in page
    assert 'name="confirm"' in client.post(url, ANSWERS, follow=True).text
    confirm(client, url, **ANSWERS)
    assert polarity(team, "widget") == 1

    client, again = upload(team, UNCLEAR)
    page = client.get(again).text
    assert "It is read with the same choices" in page
    assert 'name="confirm"' in page


def test_choices_that_were_not_previewed_are_shown_first(team):
    client, url = upload(team, LIST)
    sent = {"confirm": "", "previewed": "{}", "polarity_column": "none"}
    assert "not stated" in client.post(url, sent, follow=True).text
    assert polarity(team, "widget") is None


@pytest.mark.parametrize("replace", [{}, {"replace": "on"}])
def test_a_plain_list_leaves_polarities_alone(team, replace):
    confirm(*upload(team, "unemployment\nwidget\n", **replace))
    assert (polarity(team, "unemployment"), polarity(team, "widget")) == (-1, 0)
    assert polarity(team, "profit") == (None if replace else 1)


def test_a_concept_sent_without_a_polarity_keeps_its_own(team):
    sent = {"concepts": [{"term": "unemployment"}]}
    team.client(team.admin).post(team.url("api-concepts"), sent, content_type="application/json")
    assert polarity(team, "unemployment") == -1


def test_a_question_that_arises_in_the_job_leads_back_to_the_preview(
    live_team, settings, monkeypatch
):
    monkeypatch.setattr(ConceptListUpload, "rows_at_once", 100)
    rows = "".join(f"thing {number},{'x' * 400}\n" for number in range(15_000))
    client, url = upload(live_team, f"concept,note\n{rows}płace rosną,y\n".encode("cp1250"))
    assert "cover only its beginning" in client.get(url).text
    assert "Importing" in confirm(client, url).text
    assert "being imported already" in confirm(client, url).text
    run_jobs()
    assert "A question about this file" in client.get(url).text
    assert polarity(live_team, "thing 1") is None

    client.post(url, {"encoding": "cp1250"})
    confirm(client, url, encoding="cp1250")
    run_jobs()
    assert polarity(live_team, "płace rosną") == 0
    assert "15,001 added" in client.get(url).text
    assert not waiting_files(settings)


def test_discarded_and_abandoned_files_are_cleared(team, settings):
    client, url = upload(team, LIST)
    client.post(f"{url}discard/")
    assert not waiting_files(settings)
    upload(team, LIST)
    team.study.readings.update(created_at=timezone.now() - timedelta(days=3))
    upload(team, UNCLEAR)
    assert len(waiting_files(settings)) == team.study.readings.count() == 1


def test_several_files_wait_as_one_folder(team):
    record = uploads.receive(team.admin, ConceptListUpload, [file("a"), file("bc")])
    assert (record.name, record.size) == ("2 files", 3)
    assert sorted(path.read_text() for path in record.path.rglob("c.csv")) == ["a", "bc"]


def test_the_api_asks_previews_and_imports(team, settings):
    def send(**fields):
        url = team.url("api-concept-file")
        return team.client(team.admin).post(url, {"file": file(UNCLEAR), **fields})

    asked = send()
    assert asked.status_code == 400
    assert "`concept_column`: 'thing', 'when up'" in asked.json()["concept_column"][0]
    assert send(preview="true", **ANSWERS).json()["reading"]["rows"] == [["widget", "good"]]
    assert polarity(team, "widget") is None
    assert not team.study.readings.exists()

    answer = send(**ANSWERS).json()
    assert (answer["concepts"], answer["added"]) == (team.study.concepts.count(), 1)
    assert answer["reading"] == team.study.readings.get().shown
    assert send(preview="true", **ANSWERS).json()["earlier_choices"] == ANSWERS
    assert not waiting_files(settings)


@pytest.mark.parametrize(("fields", "status"), [({}, 200), ({"background": "true"}, 202)])
def test_the_api_uses_a_job_only_when_asked_to(team, monkeypatch, fields, status):
    monkeypatch.setattr(ConceptListUpload, "rows_at_once", 1)
    sent = {"file": file(LIST), **fields}
    assert team.client(team.admin).post(team.url("api-concept-file"), sent).status_code == status
    run_jobs()
    assert polarity(team, "profit") == -1


def test_an_author_follows_their_own_kind_of_job_and_no_other(team, monkeypatch):
    monkeypatch.setattr(ConceptListUpload, "rows_at_once", 1)
    author = team.client(team.authors[0])
    other = team.study.jobs.create(started_by=team.admin, kind="analysis", state="failed")
    job = author.post(team.url("api-concept-file"), {"file": file(LIST), "background": True}).json()
    for action, state in ("cancel", "cancelled"), ("resume", "queued"):
        assert author.post(team.url(f"api-{action}-job", job["id"])).json()["state"] == state
        assert author.post(team.url(f"api-{action}-job", other.pk)).status_code == 404
    run_jobs()
    assert author.get(team.url("api-job", job["id"])).json()["result"]["added"] == 1
    assert [each["id"] for each in author.get(team.url("api-jobs")).json()["results"]] == [
        job["id"]
    ]


def test_a_command_names_the_option_and_prints_the_reading(tmp_path):
    (tmp_path / "c.csv").write_text(UNCLEAR)
    (tmp_path / "news.csv").write_text("text\nWidgets were weak.\n")
    command = ["extract", f"{tmp_path}/news.csv", "--concepts", f"{tmp_path}/c.csv"]
    asked = CliRunner().invoke(main, command)
    assert asked.exit_code == 2
    assert "Settle it with --concepts-concept-column: 'thing', 'when up'." in asked.stderr
    answer = ["--concepts-concept-column", "thing", "--min-count", "1", "--workers", "1"]
    done = CliRunner().invoke(main, [*command, *answer])
    assert "c.csv, left out: 1 column (when up): not needed." in done.stderr
    assert "\nweak,1," in done.stdout


@pytest.mark.parametrize("flag", ["--concepts", "--word-lists"])
def test_score_takes_the_reading_of_its_lists(tmp_path, flag):
    lists = {"--concepts": "concept\nwidget\n", "--word-lists": "word,list\nsoar,rise\n"}
    (tmp_path / "list.csv").write_text(lists[flag], encoding="utf-16-le")
    (tmp_path / "news.csv").write_text("text\nWidgets were weak.\n")
    (tmp_path / "l.csv").write_text("term,score\nweak,-1\nfirm,1\n")
    command = ["score", f"{tmp_path}/news.csv", "--lexicon", f"{tmp_path}/l.csv", "--workers", "1"]
    command += ["--measure", "aspect", flag, f"{tmp_path}/list.csv"]
    done = CliRunner().invoke(main, [*command, f"{flag}-encoding", "utf-16-le"])
    assert done.exit_code == 0, done.stderr
    assert "list.csv, read: " in done.stderr


RATERS = Option("raters", "Raters", Shape.SEVERAL)


def test_a_command_takes_pairs_and_several_values():
    @click.command()
    @click.argument("sheet", type=click.Path(path_type=Path))
    @reading_options("sheet", [RANGE, RATERS])
    def command(sheet):
        sheet.read(lambda _, reading: (reading.choose(RANGE), reading.choose(RATERS)))

    arguments = ["a.csv", "--range", "-4", "4", "--raters", "JK", "--raters", "SD"]
    said = CliRunner().invoke(command, arguments).stderr
    assert said == "a.csv, read: Scale: -4 to 4; Raters: JK, SD.\n"


@pytest.mark.parametrize(
    ("asked", "sent", "chosen"),
    [
        ("", "raters=JK", {}),
        ("raters", "raters=JK", {"raters": ["JK"]}),
        ("", "raters=SD&range_0=1&range_1=9", {"raters": ["SD"], "range": [1, 9]}),
    ],
)
def test_a_form_gives_only_what_the_user_chose(asked, sent, chosen):
    reading = Reading("a.csv")
    reading.choose(RATERS, ["JK"], ["JK", "SD"])
    reading.choose(RANGE, [-1, 1])
    shown = ChoicesForm([RANGE, RATERS], {}, reading.to_json()["choices"], asked)
    assert shown["raters"].value() == ["JK"]
    assert 'placeholder="-1"' in str(shown["range"])
    data = QueryDict(sent, mutable=True)
    data.update({field.name: field.value() for field in shown.hidden_fields()})
    form = ChoicesForm([RANGE, RATERS], {}, data=data)
    assert form.is_valid()
    assert form.chosen() == chosen
