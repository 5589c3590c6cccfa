"""What is out of date says so: on the overview, on its own page and in the API."""

import shutil
from decimal import Decimal
from importlib import import_module

import pytest
from django.apps import apps

from annotation.models import Judgement, Task
from annotation.pay import payouts
from annotation.quality.annotators import set_excluded
from annotation.terms import adding, striking
from annotation.terms.cuts import apply_cut
from annotation.terms.phrases import editing
from annotation.terms.rerating import rate_again
from corpus import concepts
from corpus.jobs.extracting import start_extraction
from corpus.models import Cut
from harness.tabs import Tab
from harness.team import run_jobs
from lexicon.releases.making import make_release, withdraw
from lexiwright.extraction.concepts import Concept
from lexiwright.extraction.rules_checksum import LIBRARY, rules_checksum
from studies import people

DOCUMENTS = [{"text": "Exports improved. The economy suffered a slowdown. Exports improved again."}]
DONE = "All the work is done."


def tab(team, route, *arguments):
    return Tab(team.client(team.admin), team.url(route, *arguments))


def api(team, route, *arguments):
    return team.client(team.admin).get(team.url(route, *arguments)).json()


def stale(team):
    found = api(team, "api-overview")["out_of_date"]
    return {name: " ".join(c["text"] for c in each) for name, each in found.items() if each}


def extract(team):
    job = start_extraction(team.admin)
    run_jobs()
    job.refresh_from_db()
    assert job.state == "done", job.error
    return job


@pytest.fixture
def cut(live_team):
    live_team.import_documents(DOCUMENTS)
    extract(live_team)
    apply_cut(live_team.admin, 1)
    return live_team


@pytest.fixture
def released(team):
    team.ready(strong=0.5, weak=-0.5)
    make_release(team.admin)
    payouts.make_payout(team.admin)
    assert DONE in tab(team, "study").text
    return team


def test_a_cut_is_out_of_date_once_an_extraction_finds_more(cut):
    assert stale(cut) == {} and "Applied" in tab(cut, "candidates").text
    cut.import_documents([{"text": "Exports collapsed. Exports tumbled."}])
    assert stale(cut) == {"extraction": "Documents have been added or removed."}
    extract(cut)
    assert stale(cut) == {"cut": "It would now add 2 more words."}
    assert api(cut, "api-extraction")["changes_since_cut"][0]["input"] == "candidates"
    assert "The cut is out of date" in tab(cut, "study").text
    page = tab(cut, "candidates")
    assert "Applied" not in page.text
    assert page.press("Apply 1: send 2 more words to screening").notices == [
        "2 terms joined the study."
    ]
    assert stale(cut) == {}
    assert "No term joined or left" in page.send_again().notices[0]


def test_an_extraction_that_finds_the_same_leaves_the_cut_applied(cut):
    concepts.save_concepts(cut.admin, [Concept("widget", 1)])
    extract(cut)
    assert stale(cut) == {}
    cut.import_documents([{"text": "Exports improved."}])
    extract(cut)
    assert stale(cut) == {"cut": "The corpus has other counts for 2 terms."}


def test_a_cut_that_stops_half_way_does_not_read_as_applied(cut):
    def cancel(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        apply_cut(cut.admin, 2, cancel)
    assert stale(cut) == {"cut": "It has not been applied to the end."}


@pytest.mark.parametrize("is_extracted_again", [True, False])
def test_a_former_concept_is_screened_and_keeps_its_ratings_and_pay(cut, is_extracted_again):
    editing.set_phrase(cut.admin, cut.term("economy"), "News about the [economy]")
    cut.open()
    cut.rate("economy", [0.2] * 3)
    owed = payouts.total_owed(payouts.accounts(cut.study))
    concepts.remove_concept(cut.admin, "economy")
    if is_extracted_again:
        extract(cut)
    assert "include 1 former concept" in stale(cut)["cut"]
    assert "1 former concept must now pass screening" in str(apply_cut(cut.admin, 1))
    term = cut.term("economy")
    assert (term.state, term.is_concept) == ("screening", False)
    assert cut.card(cut.annotators[5], "rating", "economy") is None
    assert payouts.total_owed(payouts.accounts(cut.study)) == owed > 0
    cut.vote("economy", ["yes", "yes"])
    assert cut.term("economy").state == "rating"
    assert Judgement.objects.filter(term=term, stage="rating", status="counted").count() == 3


def test_a_concept_removed_since_the_extraction_does_not_join_without_a_vote(live_team):
    live_team.import_documents(DOCUMENTS)
    extract(live_team)
    concepts.remove_concept(live_team.admin, "economy")
    apply_cut(live_team.admin, 1)
    assert live_team.term("economy").state == "screening"


def test_new_rules_make_new_tallies(cut, monkeypatch):
    assert extract(cut).pieces == 0
    for module in ("corpus.freshness", "corpus.jobs.extracting"):
        monkeypatch.setattr(f"{module}.rules_checksum", lambda: "other rules")
    assert "changed the rules of extraction" in tab(cut, "candidates").text
    assert api(cut, "api-extraction")["is_outdated"]
    assert extract(cut).pieces == 1
    assert stale(cut) == {}


@pytest.mark.parametrize(
    ("file", "line", "matters"),
    [
        ("extraction/grammar/rules.py", "LIMIT = 3", True),
        ("extraction/grammar/conditions.py", "LIMIT = 3", True),
        ("text/sentences.py", "LIMIT = 3", True),
        ("data/word_classes.toml", 'more = "words"', True),
        ("measures/aspect/ties.py", "LIMIT = 3", True),
        ("data/own_words.txt", "word", True),
        ("extraction/grammar/rules.py", '# A remark.\n"""A docstring."""', False),
        ("extraction/cuts.py", "LIMIT = 3", False),
        ("data/direction_words.toml", 'more = "words"', True),
        ("data/concepts.csv", "word,good", False),
    ],
)
def test_the_rules_checksum_follows_their_code_and_data(tmp_path, file, line, matters):
    for folder in ("extraction", "text", "data", "measures/aspect"):
        shutil.copytree(LIBRARY / folder, tmp_path / folder)
    with (tmp_path / file).open("a") as changed:
        changed.write(f"\n{line}\n")
    assert (rules_checksum(tmp_path) != rules_checksum()) == matters


@pytest.mark.parametrize("is_current", [True, False])
def test_a_cut_of_the_first_release_is_judged_by_the_log(cut, is_current):
    # As a new round does, which passes over some words above its cut.
    cut.study.terms.filter(text="suffer").delete()
    if not is_current:
        extract(cut)
    cut.study.extractions.update(rules_checksum="")
    Cut.objects.all().delete()
    import_module("corpus.migrations.0002_fingerprints").record_cuts(apps, None)
    assert stale(cut) == {"extraction": "An upgrade has changed the rules of extraction."} | (
        {} if is_current else {"cut": "It would now add 1 more word."}
    )
    assert "Extract candidates" in tab(cut, "candidates").text


def test_a_changed_score_puts_the_release_out_of_date(released):
    team = released
    rate_again(team.admin, ["weak"])
    assert stale(team) == {"release": "It holds 2 terms, and the study has 1 ready."}
    team.rate("weak", [-0.6] * 10)
    payouts.make_payout(team.admin)
    told = "The score of at least one term has changed."
    assert DONE not in (text := tab(team, "study").text) and told in text
    assert told in tab(team, "release", 1).text
    assert api(team, "api-release", 1)["changes_since"] == [{"input": "scores", "text": told}]
    make_release(team.admin)
    assert api(team, "api-overview")["is_done"]
    assert "Release 2 is newer." in tab(team, "release", 1).text


def test_other_terms_or_phrases_put_the_release_out_of_date(released):
    team = released
    adding.add_terms(team.study, [adding.NewTerm("unrated")])
    assert stale(team) == {}
    editing.set_phrase(team.admin, team.term("weak"), "Demand was weak", rate_again=True)
    team.rate("weak", [-0.5] * 10)
    assert stale(team) == {"release": "A term’s phrase has changed."}
    striking.strike(team.admin, team.term("weak"), "A mistake.")
    team.ready(feeble=-0.5)
    assert "no longer the ones that it holds" in stale(team)["release"]


def test_an_exclusion_puts_the_release_out_of_date_though_no_score_moves(released):
    team = released
    set_excluded(team.admin, team.annotators[0], True)
    for word, score in ("strong", 0.5), ("weak", -0.5):
        team.answer(team.annotators[10], "rating", word, score)
    assert "has been excluded" in stale(team)["release"]
    make_release(team.admin)
    assert stale(team) == {}


def test_a_withdrawn_release_is_not_the_end_of_the_work(released):
    withdraw(released.admin, released.study.releases.get(), "A mistake.")
    assert "Release 1 is withdrawn. 2 terms ready." in tab(released, "study").text


def test_the_work_is_not_done_while_pay_is_owed(team):
    team.ready(strong=0.5)
    make_release(team.admin)
    [advice] = api(team, "api-overview")["advice"]
    assert advice["text"].startswith("You owe") and advice["text"].endswith("to 10 annotators.")
    assert DONE not in tab(team, "study").text


def test_the_work_is_not_done_while_a_late_rating_is_unpaid(released):
    released.amend(budget=Decimal("0.60"))
    Task.objects.filter(pk=Task.objects.first().pk).update(is_paid=False, is_owed=True)
    text = tab(released, "study").text
    assert DONE not in text and "no room to pay for 1 late rating" in text


def test_people_are_wanted_only_for_work_that_is_left(released):
    team = released
    for member in (*team.annotators, *team.authors):
        people.set_roles(team.admin, member, [])
    assert "too few people" not in tab(team, "study").text
    team.add("soft", screened=True)
    text = tab(team, "study").text
    assert "too few people" in text
    assert "Rating needs 10" in text and "Screening needs" not in text
