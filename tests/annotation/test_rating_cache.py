import numpy as np
import pytest
from django.db import transaction

from annotation.quality import annotators
from annotation.quality.reliability import load_ratings
from annotation.queue.answers import Verb
from studies.database.bulk import plain_columns


@pytest.fixture(autouse=True)
def keep_every_rating(monkeypatch):
    monkeypatch.setattr("annotation.quality.rating_cache.LEAST_NEW", 1)


def standing(team):
    ratings = load_ratings(team.study)
    return list(zip(ratings.scores.tolist(), ratings.is_counted.tolist(), strict=True))


def test_kept_ratings_follow_new_ones_undoing_and_exclusion(team):
    team.add("weak", screened=True)
    first, _ = team.rate("weak", [-0.5, -0.3])
    assert standing(team) == [(-0.5, True), (-0.3, True)]
    team.answer(team.annotators[2], "rating", "weak", 0.1)
    team.act(team.annotators[0], "rating", first, Verb.UNDO)
    annotators.set_excluded(team.admin, team.annotators[1], True)
    assert standing(team) == [(-0.3, False), (0.1, True)]
    annotators.set_excluded(team.admin, team.annotators[1], False)
    assert standing(team) == [(-0.3, True), (0.1, True)]


def test_ratings_that_the_database_no_longer_has_are_forgotten(team):
    team.add("weak", screened=True)
    with transaction.atomic():
        team.rate("weak", [-0.5, -0.3])
        assert len(standing(team)) == 2
        transaction.set_rollback(True)
    team.rate("weak", [0.1, 0.2, 0.3])
    assert standing(team) == [(0.1, True), (0.2, True), (0.3, True)]


def test_rating_keeps_the_file_up_so_that_a_page_reads_only_what_is_new(team, monkeypatch):
    monkeypatch.setattr("annotation.queue.work.KEEP_RATINGS_EVERY", 1)
    team.ready(weak=-0.5, firm=0.4)
    assert np.load(team.study.cache / "ratings.npy").shape == (5, 20)
    study = team.study
    read = []

    def counted_columns(rows):
        read.append(rows.count())
        return plain_columns(rows)

    monkeypatch.setattr("annotation.quality.rating_cache.plain_columns", counted_columns)
    assert len(load_ratings(study).scores) == 20
    assert read == [1]
