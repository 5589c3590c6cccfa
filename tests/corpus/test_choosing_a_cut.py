"""The candidates' page says what a cut will do, and applies only the cut that it described."""

import pytest

from annotation.terms.cuts import apply_cut
from corpus.jobs.extracting import start_extraction
from harness.tabs import Tab
from harness.team import run_jobs


@pytest.fixture
def extracted(live_team):
    text = "Exports improved. The economy suffered a slowdown. Exports improved again."
    live_team.import_documents([{"text": text}])
    start_extraction(live_team.admin)
    run_jobs()
    return live_team


def page_at(team, cut):
    return Tab(team.client(team.admin), f"{team.url('candidates')}?min_count={cut}")


def test_a_cut_that_is_typed_is_shown_before_any_is_applied(extracted):
    page = page_at(extracted, 1).press("Apply 1: send 3 words to screening", typed=2)
    assert page.notices == ["You typed another cut. See what it does, and then apply it."]
    assert not extracted.study.terms.exists()
    assert page.press("Apply 2: send 1 word to screening").notices == ["2 terms joined the study."]


def test_a_cut_names_the_concepts_that_it_adds_and_the_terms_that_it_takes_back(extracted):
    page = page_at(extracted, 1)
    assert "sends 2 concepts straight to rating" in page.text and "below this" not in page.text
    apply_cut(extracted.admin, 1)
    assert "has 3 terms below this cut" in page.press("Count", typed=2).text
    assert page.press("Apply 2").notices == ["3 terms below the cut left the study."]
