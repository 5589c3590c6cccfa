"""Lexicons and releases that are written in batches, while people go on rating."""

import shutil
from concurrent.futures import ThreadPoolExecutor

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from harness.tabs import Tab
from harness.team import run_jobs
from lexicon.models import Entry, Lexicon
from lexicon.releases import making, snapshots
from lexicon.tables import entry_table
from studies.jobs.control import cancel_job


def test_a_large_release_is_made_by_one_job_whose_progress_shows(rated, monkeypatch):
    monkeypatch.setattr("lexicon.releases.making.MOST_TERMS_AT_ONCE", 1)
    monkeypatch.setattr("lexicon.lexicons.ROWS_AT_ONCE", 2)
    admin, url = rated.client(rated.admin), rated.url("api-releases")
    started = admin.post(url, {"notes": "By a job"})
    assert started.status_code == 202
    assert "being made already" in admin.post(url).json()["detail"]
    assert "<progress" in admin.get(rated.url("releases")).text
    run_jobs()
    job = admin.get(rated.url("api-job", started.json()["id"])).json()
    release = rated.study.releases.get(version=job["result"]["version"])
    assert (release.notes, release.lexicon.entries.count()) == ("By a job", 5)
    assert "<progress" not in admin.get(rated.url("releases")).text


def test_a_release_that_failed_keeps_what_was_typed_for_it(rated, monkeypatch):
    monkeypatch.setattr(making, "MOST_TERMS_AT_ONCE", 1)
    admin = rated.client(rated.admin)
    for _ in range(2):  # The second finds that nothing has changed.
        admin.post(rated.url("api-releases"), {"title": "Our title", "notes": "Our notes"})
        run_jobs()
    [again] = Tab(admin, rated.url("releases")).page.xpath("//a[.='Change the settings']/@href")
    form = admin.get(again).context["form"]
    assert (form["title"].value(), form["notes"].value()) == ("Our title", "Our notes")


def test_a_release_is_unseen_while_written_and_leaves_nothing_if_cancelled(live_team, monkeypatch):
    seen, finish = [], making.ReleaseJob.finish

    def finish_then_cancel(kind, results):
        release = finish(kind, results)
        seen.append((Entry.objects.count(), live_team.study.lexicons.count()))
        cancel_job(live_team.admin, kind.job)
        return release

    live_team.ready(firm=0.4)
    monkeypatch.setattr(making, "MOST_TERMS_AT_ONCE", 0)
    monkeypatch.setattr(making.ReleaseJob, "finish", finish_then_cancel)
    live_team.client(live_team.admin).post(live_team.url("api-releases"))
    run_jobs()
    assert seen == [(1, 0)]
    assert (Entry.objects.count(), Lexicon._base_manager.count()) == (0, 0)
    assert not list((live_team.study.folder / "releases").iterdir())


def test_rating_goes_on_while_a_release_reads_the_study_as_it_was(live_team, monkeypatch):
    def change_a_rating():
        live_team.act(live_team.annotators[0], "rating", card, value=-1)
        connection.close()

    def read_after_a_change(study):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(change_a_rating).result()
        return read_work(study)

    live_team.amend(ratings_per_term=1)
    live_team.add("firm", screened=True)
    [card], read_work = live_team.rate("firm", [0.4]), snapshots._read_work
    monkeypatch.setattr(snapshots, "_read_work", read_after_a_change)
    entry = making.make_release(live_team.admin).lexicon.entries.get()
    assert (entry.score, entry.trail["rating"]["ratings"]) == (0.4, [0.4])
    assert live_team.term("firm").score == -1


def test_a_lexicon_reads_the_same_from_its_file_as_from_its_rows(
    rated, release, django_assert_num_queries
):
    with django_assert_num_queries(0):
        kept = entry_table(release.lexicon)
    shutil.rmtree(rated.study.cache)
    assert len(kept) == 5 and entry_table(release.lexicon).equals(kept)


def test_the_api_leaves_only_a_very_large_lexicon_to_a_job_unasked(team, monkeypatch):
    monkeypatch.setattr("lexicon.importing.LexiconUpload.rows_at_once", 5)
    monkeypatch.setattr("lexicon.api.lexicons.MOST_ROWS_WITHOUT_JOB", 20)
    client = team.client(team.researcher)

    def send(terms, **fields):
        rows = "".join(f"word{number},{(-1) ** number}\n" for number in range(terms))
        file = SimpleUploadedFile(f"{terms}.csv", f"term,score\n{rows}".encode())
        return client.post(team.url("api-lexicons"), {"file": file, **fields})

    assert send(15).status_code == 201
    assert send(16, background=True).status_code == 202
    started = send(30)
    assert started.status_code == 202
    run_jobs()
    job = client.get(team.url("api-job", started.json()["id"])).json()
    assert team.study.lexicons.get(pk=job["result"]["lexicon"]).size == 30
