"""A standing index follows the corpus, and keeps what it said before."""

import io

import pandas as pd
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.shared.texts.passages import Passages
from analysis.standing import indices
from analysis.standing.briefing import Briefing
from analysis.standing.explaining import explain
from analysis.standing.form import StandingForm
from analysis.standing.updating import is_behind
from analysis.standing.vintages import revisions_table, vintage_table
from corpus import uploads
from corpus.jobs.extracting import start_extraction
from harness.team import run_jobs
from lexicon.lexicons import store_lexicon
from lexicon.releases.making import make_release, withdraw
from lexiwright.lexicons.entries import entry_frame, with_fit_date
from studies.errors import Refused
from studies.jobs.control import cancel_job
from studies.jobs.turns import ready_jobs

SCORES = {"weak": -1.0, "strong": 0.5, "fell": -0.25}
SAME = "Thank you for the strong support."
MONTHS = {
    "2020-01-10": "Demand was strong. Exports were strong.",
    "2020-02-10": "Demand was weak here.",
    "2020-03-10": f"Sales were strong. {SAME}",
    "2020-04-10": f"Demand and exports were weak. Unemployment fell. {SAME}",
}


def documents(texts, source="Times"):
    return [{"date": date, "source": source, "text": text} for date, text in texts.items()]


def save(team, name="Mood", **parameters):
    index = indices.save_index(
        team.researcher, name, StandingForm.from_json(team.study, parameters)
    )
    run_jobs()
    index.refresh_from_db()
    assert index.latest_job.state == "done", index.latest_job.error
    return index


def table(index):
    return vintage_table(index.vintages.first())


def revised(index):
    return revisions_table(index.vintages.first()).set_index("month")["reason"].to_dict()


@pytest.fixture
def lexicon(lab):
    lab.team.import_documents(documents(MONTHS))
    return lab.lexicon("Ours", SCORES)


@pytest.fixture
def index(team, lexicon):
    return save(team, lexicons=[lexicon])


def test_new_text_is_scored_alone_and_revises_nothing(
    team, index, monkeypatch, django_capture_on_commit_callbacks
):
    assert (index.parameters["base_from"], index.parameters["base_to"]) == (
        "2020-01-01",
        "2020-03-31",
    )
    before, scored, sums = table(index), [], Passages.sums
    assert before["pessimism"].tolist() == pytest.approx([-1 / 6, 1 / 4, -1 / 9, 0.75 / 13])
    assert before["standardised"][:3].agg(["mean", "std"]).tolist() == pytest.approx([0, 1])
    monkeypatch.setattr(
        Passages, "sums", lambda self, by: scored.extend(self.strings.to_pylist()) or sums(self, by)
    )
    with django_capture_on_commit_callbacks(execute=True):
        team.import_documents(documents({"2020-05-10": "Weak, weak."}))
    assert scored == ["Weak, weak."]
    vintage = index.vintages.first()
    assert (vintage.number, vintage.cause, vintage.revised) == (2, "1 document added.", 0)
    pd.testing.assert_frame_equal(table(index)[:4], before, check_exact=True)
    assert table(index).iloc[4][["month", "pessimism"]].tolist() == ["2020-05", 1]
    assert len(list(index.folder.glob("*.parquet"))) == 1


def test_late_and_removed_documents_are_revisions_and_old_vintages_stay(team, index):
    client, first = team.client(team.researcher), team.url("vintage-file", index.pk, 1, "index.csv")
    as_it_was = client.get(first).content
    team.import_documents(documents({"2020-04-20": "Weak."}))
    assert revised(index) == {"2020-04": "documents added"}
    late = team.import_documents(documents({"2020-02-20": "Strong."}))
    rebased = dict.fromkeys(["2020-01", "2020-03", "2020-04"], "base period revised")
    assert revised(index) == rebased | {"2020-02": "documents added"}
    assert list(revised(index)) == ["2020-02", "2020-04", "2020-03", "2020-01"]
    uploads.remove_upload(team.admin, late)
    change = client.get(team.url("api-standing-change", index.pk))
    assert (change.status_code, "not up to date" in change.text) == (400, True)
    run_jobs()
    assert revised(index) == rebased | {"2020-02": "documents removed"}
    assert index.vintages.first().cause == "1 document removed."
    pd.testing.assert_frame_equal(table(index), vintage_table(index.vintages.get(number=2)))
    assert client.get(first).content == as_it_was
    page = client.get(team.url("vintage", index.pk, 4)).text
    assert "documents removed" in page and "chart.svg?phone" in page
    assert (
        "Higher is worse news."
        in client.get(team.url("vintage-file", index.pk, 4, "chart.svg")).text
    )


def test_it_moves_to_a_new_release_only_when_told(team):
    team.import_documents(documents(MONTHS))
    team.ready(weak=-0.5)
    index = save(team, lexicons=[make_release(team.admin).lexicon_id], scale="raw")
    team.ready(strong=0.5)
    second, client = make_release(team.admin).lexicon, team.client(team.researcher)
    assert "Release 2 is newer" in client.get(index.get_absolute_url()).text
    assert index.vintages.count() == 1
    assert client.post(team.url("api-move-standing-index", index.pk)).status_code == 202
    run_jobs()
    assert index.vintages.first().cause == f"Moved to {second}."
    assert list(index.lexicons.all()) == [second]
    january = revisions_table(index.vintages.first()).set_index("month").loc["2020-01"]
    assert january[["pessimism_before", "pessimism", "reason"]].tolist() == [
        0,
        pytest.approx(-1 / 6),
        "scored differently",
    ]
    assert client.post(team.url("api-move-standing-index", index.pk)).status_code == 400


def test_a_band_is_standardised_on_the_base_period_too(lab, team):
    team.import_documents(documents(MONTHS))
    team.add("weak", "strong", screened=True)
    team.rate("weak", [-0.9, -0.8, -0.7, -0.6, -0.5, -0.5, -0.4, -0.3, -0.2, -0.1])
    team.rate("strong", [0.1, 0.2, 0.3, 0.4, 0.5, 0.5, 0.6, 0.7, 0.8, 0.9])
    chosen = {"lexicons": [make_release(team.admin).lexicon_id]}
    found = lab.table(lab.run("index", base_from="2020", base_to="2020-02", **chosen), "index")
    # Two periods lie at ±√½ on their own scale, whatever the raters.
    ends = found.filter(like="standardised")
    assert ends[:2].abs().to_numpy() == pytest.approx(0.5**0.5)
    assert ends["standardised_low"][3] < ends["standardised_high"][3] - 0.001


def test_it_outlives_an_empty_corpus(team, index):
    uploads.remove_upload(team.admin, team.study.uploads.get())
    run_jobs()
    assert table(index).empty
    assert set(revised(index).values()) == {"documents removed"}
    client = team.client(team.researcher)
    assert "no value yet" in client.get(index.get_absolute_url()).text
    assert client.get(team.url("standing-indices")).status_code == 200
    team.import_documents(documents(MONTHS))
    pd.testing.assert_frame_equal(table(index), vintage_table(index.vintages.last()))


@pytest.mark.parametrize("at_once", [0, 10**9])
def test_documents_that_another_upload_brings_back_revise_nothing(
    team, index, monkeypatch, at_once
):
    monkeypatch.setattr(uploads, "COPIES_BYTES_AT_ONCE", at_once)
    first = team.study.uploads.get()
    team.import_documents(documents(MONTHS | {"2020-05-10": "Weak."}))
    uploads.remove_upload(team.admin, first)
    run_jobs()
    index.refresh_from_db()
    assert not is_behind(index)
    assert len(table(index)) == 5
    assert not index.vintages.exclude(revised=0)


def test_text_that_it_does_not_read_makes_no_vintage(team, lexicon):
    index = save(team, lexicons=[lexicon], sources=["Times"])
    team.import_documents([*documents({"2020-05-10": "Weak."}, "Post"), {"text": "Undated."}])
    index.refresh_from_db()
    assert (index.vintages.count(), is_behind(index)) == (1, False)
    page = team.client(team.researcher).get(index.get_absolute_url()).text
    for said in (page, index.latest_job.result["summary"]):
        assert "leave out 1 document with no date" in said


def test_an_index_that_can_take_in_nothing_new_says_so(team, lexicon):
    upload = team.study.uploads.get().pk
    index = save(team, lexicons=[lexicon], until="2020-04-30", uploads=[upload])
    later, new_upload = Briefing(index.vintages.first()).notes()
    assert "up to 2020-04-30" in later and "no new upload" in new_upload


def test_an_import_does_not_wait_for_the_weighing_of_terms(team, lexicon):
    team.add("weak")
    uploads.remove_upload(team.admin, team.import_documents(documents({"2020-05-10": "Weak."})))
    upload = uploads.receive(team.admin, [SimpleUploadedFile("new.txt", b"Sales fell.")])
    uploads.start_import(team.admin, upload)
    assert {job.kind for job in ready_jobs()} == {"weighing", "import"}


def test_an_upgrade_is_the_reason_only_for_what_it_scores_differently(team, index, monkeypatch):
    monkeypatch.setattr("analysis.standing.scoring.version", lambda _: "99")
    assert "has been upgraded" in team.client(team.admin).get(index.get_absolute_url()).text
    team.import_documents(documents({"2020-04-20": "Weak."}))
    assert revised(index) == {"2020-04": "documents added"}
    assert index.vintages.first().cause.startswith("1 document added. Scored again by a new")

    monkeypatch.setattr("analysis.standing.scoring.version", lambda _: "100")
    sums = Passages.sums
    monkeypatch.setattr(
        Passages, "sums", lambda *given: (own := sums(*given)) | {"words": own["words"] + 1}
    )
    team.import_documents(documents({"2020-05-20": "Weak."}))
    assert set(revised(index).values()) == {"scored differently"}


def test_choices_that_have_left_the_lists_stay_through_a_change(team, lexicon):
    team.ready(weak=-0.5)
    release, first = make_release(team.admin), team.study.uploads.get()
    gone = team.import_documents(documents({"2020-05-10": "Weak."}, "Post"))
    chosen = {
        "lexicons": [lexicon, release.lexicon_id],
        "uploads": [first.pk, gone.pk],
        "sources": ["Post", "Times"],
    }
    index = save(team, **chosen)
    uploads.remove_upload(team.admin, gone)
    withdraw(team.admin, release, "A fault.")
    page = team.client(team.researcher).get(team.url("standing-settings", index.pk))
    for name, values in chosen.items():
        ticked = [box.data["value"] for box in page.context["form"][name] if box.data["selected"]]
        assert sorted(ticked) == values
    indices.change_index(team.researcher, index, None, {"smoothing": 2})
    assert {name: index.parameters[name] for name in chosen} == chosen


def test_a_fitted_lexicon_waits_for_text_after_its_fit(team, lexicon):
    entries = entry_frame((term, score, [], []) for term, score in SCORES.items())
    fitted = store_lexicon(
        team.admin, "Fitted", with_fit_date(entries, "2020-05-15"), {"fitted_until": "2020-05-15"}
    )
    index = save(team, lexicons=[fitted.pk])
    assert not index.vintages.exists()
    later = {"2020-05-15": "Weak.", "2020-05-16": "Strong.", "2020-06-01": "It fell."}
    team.import_documents(documents(later))
    assert table(index)["pessimism"].tolist() == [-0.5, 0.125]
    assert table(index)["standardised"].isna().all()
    briefing = Briefing(index.vintages.first())
    assert "fitted to returns up to 2020-05-15" in briefing.notes()[0]
    words = explain(briefing.vintage, briefing.point())["words"]
    assert {each["term"]: each["effect"] for each in words["up"]} == {"strong": 0.5, "fell": 0.125}


DOCUMENT = st.fixed_dictionaries(
    {
        "date": st.dates(pd.Timestamp("2019-11-01").date(), pd.Timestamp("2020-09-30").date()).map(
            str
        ),
        "source": st.sampled_from(["Times", "Post", ""]),
        "text": st.lists(st.sampled_from([*SCORES, "demand", "so."]), min_size=1).map(" ".join),
    }
)


def assert_equals_a_fresh_index(lab, index):
    index.refresh_from_db()
    fresh = lab.table(lab.run("index", **indices.settings_of(index), band=False), "index")
    response = lab.team.client(lab.researcher).get(
        lab.team.url("api-standing-file", index.pk, "index.csv")
    )
    ours = pd.read_csv(io.BytesIO(response.content))
    pd.testing.assert_frame_equal(ours, fresh, rtol=1e-9, atol=1e-9)


def assert_parts_add_up(index):
    briefing = Briefing(index.vintages.first())
    for line in briefing.latest():
        point = briefing.point(line["place"], line["group"])
        if parts := explain(briefing.vintage, point):
            # The vintage has the change from its stored sums, and the parts read the text again.
            assert parts.pop("change") == pytest.approx(point["change"], abs=1e-9)
            # So few texts have no rest, which would make any parts add up.
            for split in parts.values():
                effects = [each["effect"] for each in split["up"] + split["down"]]
                if max(len(split["up"]), len(split["down"])) < 5:
                    assert sum(effects) == pytest.approx(point["change"], abs=1e-9)
                assert sum(effects) + split["rest"] == pytest.approx(point["change"], abs=1e-9)


@settings(max_examples=settings().max_examples // 3)
@given(
    batches=st.lists(st.lists(DOCUMENT, min_size=1, max_size=5), min_size=1, max_size=2),
    removes=st.booleans(),
    chosen=st.fixed_dictionaries(
        {
            "measure": st.sampled_from(["pessimism", "net-tone", "share"]),
            "by": st.sampled_from(["month", "document", "day", "week", "quarter"]),
            "group": st.sampled_from(["", "source"]),
            "scale": st.sampled_from(["standardised", "raw"]),
            "smoothing": st.integers(1, 3),
            "since": st.sampled_from([None, "2020-01-15"]),
        }
    ),
)
def test_it_equals_a_fresh_index_on_the_same_base(lab, lexicon, batches, removes, chosen):
    with transaction.atomic():
        lexicons = [lexicon, lab.lexicon("Theirs", {"demand": 1, "weak": -2})]
        index = save(lab.team, lexicons=lexicons, base_from="2019", base_to="2020-04", **chosen)
        added = [lab.team.import_documents(batch) for batch in batches]
        if removes:
            uploads.remove_upload(lab.team.admin, added[0])
            run_jobs()
        assert_equals_a_fresh_index(lab, index)
        assert_parts_add_up(index)
        transaction.set_rollback(True)


@pytest.mark.slow
def test_parsed_indices_equal_fresh_ones(lab, team, lexicon, monkeypatch):
    monkeypatch.setattr("analysis.standing.updating.PARSED_WORDS_AT_ONCE", 20)
    start_extraction(team.admin)
    run_jobs()
    saved = [
        save(team, str(number), lexicons=[lexicon], **chosen)
        for number, chosen in enumerate(
            [
                {"measure": "aspect"},
                {"measure": "aspect", "group": "tense"},
                {"measure": "aspect-vote"},
                {"measure": "aspect-vote", "group": "concept"},
                {"group": "concept"},
            ]
        )
    ]
    text = "Demand was strong. Exports will rise. Sales fell. Profits rose."
    team.import_documents(documents({"2020-05-10": text}))
    assert [index.vintages.first().last_period for index in saved] == ["2020-05"] * 5
    # Only the ordinary index needs an extraction, to find the phrases in the new document.
    start_extraction(team.admin)
    run_jobs()
    for index in saved:
        assert_equals_a_fresh_index(lab, index)
        assert_parts_add_up(index)


def test_the_change_is_split_by_word_concept_and_passage(team, lexicon):
    client, index = team.client(team.researcher), save(team, lexicons=[lexicon], scale="raw")
    found = client.get(team.url("api-standing-change", index.pk)).json()
    assert (found["period"], found["previous"]) == ("2020-04", "2020-03")
    assert found["change"] == pytest.approx(0.75 / 13 + 1 / 9)

    def effects(split, name):
        assert split["rest"] == 0
        return {name(each): each["effect"] for each in split["up"] + split["down"]}

    thanks = 0.5 / 9 - 0.5 / 13
    assert effects(found["by_word"], lambda each: each["term"]) == pytest.approx(
        {"weak": 1 / 13, "fell": 0.25 / 13, "strong": 1 / 9 - 0.5 / 13}
    )
    assert effects(found["by_concept"], lambda each: each["concept"]) == pytest.approx(
        {
            "demand": 0.5 / 13,
            "exports": 0.5 / 13,
            "unemployment": 0.25 / 13,
            "sales": 0.5 / 9,
            "(no listed concept)": thanks,
        }
    )
    assert effects(
        found["by_passage"],
        lambda each: (each["stands_in"], "".join(piece["text"] for piece in each["pieces"])),
    ) == pytest.approx(
        {
            ("now", "Demand and exports were weak."): 1 / 13,
            ("now", "Unemployment fell."): 0.25 / 13,
            ("before", "Sales were strong."): 0.5 / 9,
            ("both", SAME): thanks,
        }
    )
    assert "Gone since 2020-03" in client.get(team.url("standing-change", index.pk)).text
    first = client.get(team.url("api-standing-change", index.pk), {"period": "2020-01"}).json()
    assert (first["change"], first["by_word"]) == (None, None)
    for query in ({"period": "2021-01"}, {"period": "soon"}, {"lexicon": 1}, {"group": "Post"}):
        assert client.get(team.url("api-standing-change", index.pk), query).status_code == 400
        assert "This is the latest" in client.get(index.get_absolute_url(), query).text


@pytest.mark.parametrize(
    ("base", "message"),
    [
        ({"base_from": "2020"}, "both ends"),
        ({"base_from": "2020-03", "base_to": "2020-02"}, "ends before it begins"),
        ({"base_from": "1/2/2020", "base_to": "2020-03"}, "is no period"),
        ({"base_from": "2020", "base_to": "2020"}, "by 2020-04-30, or new text would revise"),
        ({"base_from": "2018", "base_to": "2020", "by": "year"}, "by 2020-04-30"),
    ],
)
def test_a_base_period_that_would_not_hold_is_refused(team, lexicon, base, message):
    with pytest.raises(Refused, match=message):
        save(team, lexicons=[lexicon], **base)


def test_a_cancelled_update_is_said_and_made_up_for(team, index):
    client = team.client(team.researcher)
    indices.change_index(team.researcher, index, None, {"weights": "signs"})
    cancel_job(team.admin, index.latest_job)
    assert "Its update was cancelled" in client.get(index.get_absolute_url()).text
    client.post(team.url("update-standing-index", index.pk))
    run_jobs()
    assert set(revised(index).values()) == {"scored differently"}
    assert index.vintages.first().cause.startswith("“Weigh matches by” is now “their signs")
    assert "not up to date" not in client.get(index.get_absolute_url()).text


def test_an_analysis_is_saved_changed_and_deleted_through_the_api(
    lab, team, lexicon, django_capture_on_commit_callbacks
):
    client, as_json = team.client(team.researcher), {"content_type": "application/json"}
    analysis = lab.run("index", lexicons=[lexicon], measure="net-tone")
    sent = {"name": "Tone", "analysis": analysis.pk}
    made = client.post(team.url("api-standing-indices"), sent, **as_json).json()
    assert (made["vintage"], made["is_up_to_date"], made["parameters"]["uploads"]) == (
        None,
        False,
        [],
    )
    twice = client.post(team.url("api-standing-indices"), sent | {"name": " tone"}, **as_json)
    assert "already" in twice.json()["detail"]
    run_jobs()
    url = team.url("api-standing-index", made["id"])
    [latest] = client.get(url).json()["latest"]
    assert (latest["period"], latest["value"]) == ("2020-04", pytest.approx(-1 / 3))
    refused = client.patch(url, {"name": "Other", "parameters": {"by": "year"}}, **as_json)
    assert (refused.status_code, client.get(url).json()["name"]) == (400, "Tone")
    changes = {"name": "Other", "parameters": {"base_to": "2020-02"}}
    assert client.patch(url, changes, **as_json).json()["name"] == "Other"
    run_jobs()
    vintages = client.get(team.url("api-vintages", made["id"])).json()["results"]
    assert vintages[0]["cause"] == "The base period is now 2020-01 to 2020-02."
    folder = team.study.standing_indices.get().folder
    with django_capture_on_commit_callbacks(execute=True):
        assert client.delete(url).status_code == 204
    assert (client.get(url).status_code, folder.exists()) == (404, False)


def test_the_pages_save_and_rename_an_index(team, lexicon):
    client = team.client(team.researcher)
    typed = {"name": "Mood", "lexicons": lexicon, "by": "month", "scope": "all", "scale": "raw"}
    client.post(team.url("new-standing-index"), typed | {"smoothing": 1})
    run_jobs()
    index = team.study.standing_indices.get()
    assert "Change since 2020-03" in client.get(index.get_absolute_url()).text
    typed |= {"smoothing": 1, "base_from": "2020-01-01", "base_to": "2020-03-31"}
    url = team.url("standing-settings", index.pk)
    assert "Nothing was changed" in client.post(url, typed, follow=True).text
    assert "Renamed." in client.post(url, typed | {"name": "Spirits"}, follow=True).text
    run_jobs()
    assert (team.study.standing_indices.get().name, index.vintages.count()) == ("Spirits", 1)
