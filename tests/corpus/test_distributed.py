"""Extraction over Celery on Redis and PostgreSQL, while its parts are killed."""

import json

import psutil
import pytest
from django.db import connection

from benchmarks.services import Lexiwright, Redis, wait_until
from corpus.jobs.extracting import start_extraction
from corpus.methods import chunking
from corpus.queries import candidates_of, current_extraction
from lexiwright.demo.invented_corpus import write_invented_corpus
from studies.models import Step
from tests.team import Team, run_jobs

COLUMNS = ("term", "count", "parts_of_speech", "forms", "concepts", "examples", "contexts")


def findings(team):
    extraction = current_extraction(team.study)
    candidates = candidates_of(team.study).order_by("term").values_list(*COLUMNS)
    return list(candidates), extraction.months, extraction.suggestions


def test_killing_a_worker_and_redis_loses_nothing_and_counts_nothing_twice(
    live_team, settings, tmp_path, monkeypatch
):
    if connection.vendor != "postgresql":
        pytest.skip("belongs to the PostgreSQL run")
    monkeypatch.setattr(chunking.in_chunks, "__defaults__", (3000,))
    write_invented_corpus(tmp_path / "corpus.jsonl")
    documents = list(map(json.loads, (tmp_path / "corpus.jsonl").read_text().splitlines()))
    calm, disturbed = Team("Calm"), live_team
    for team in (calm, disturbed):
        team.import_documents(documents)
    start_extraction(calm.admin)
    run_jobs()

    database = connection.settings_dict
    with (
        Redis() as redis,
        Lexiwright(
            *("worker", "--workers", "2"),
            LEXIWRIGHT_HOME=str(settings.DATA_FOLDER),
            LEXIWRIGHT_JOB_LEASE="3",
            DATABASE_URL=f"postgres://postgres@127.0.0.1:{database['PORT']}/{database['NAME']}",
            REDIS_URL=redis.url,
        ) as workers,
    ):
        # This process is on another broker, so the wake-up call is lost from the start.
        job = start_extraction(disturbed.admin)

        def pieces_done():
            job.refresh_from_db()
            return job.pieces_done

        wait_until(lambda: pieces_done() >= 2)
        children = psutil.Process(workers.process.pid).children()
        in_progress = Step.objects.filter(is_done=False, attempts=1)
        while True:
            for child in children:
                child.suspend()
            if in_progress.exists():
                break
            for child in children:
                child.resume()
        for child in children:
            child.kill()
        before = pieces_done()

        wait_until(lambda: pieces_done() >= before + 2)
        redis.kill()
        assert pieces_done() < job.pieces
        wait_until(lambda: "Connection to broker lost" in workers.log())
        redis.start()
        wait_until(lambda: pieces_done() and not job.is_active)

    assert job.state == "done", job.error
    assert findings(disturbed) == findings(calm)
