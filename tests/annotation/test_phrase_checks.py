from decimal import Decimal

import pytest

from annotation.models import PhraseReport
from annotation.terms.adding import NewTerm, add_terms
from annotation.terms.phrases.checking_cards import UNACCEPTED
from annotation.vendors.task_sheets import task_sheet
from lexicon.releases.making import make_release
from lexiwright_site.overview import Overview
from studies.models import Stage


class Checker:
    def __init__(self, team, member):
        self.team, self.client = team, team.client(member)

    def take(self, **body):
        url = self.team.url("api-phrase-checks")
        return self.client.post(url, body, "application/json").json()

    def accept(self, card, phrase=None, **more):
        body = {"version": card["version"], "phrase": phrase or card["phrases"][0]["phrase"]}
        url = self.team.url("api-phrase-check", card["id"])
        return self.client.put(url, body | more, "application/json")

    def undo(self, card):
        return self.client.delete(self.team.url("api-phrase-check", card["id"]))


@pytest.fixture
def ann(team):
    return Checker(team, team.authors[0])


@pytest.fixture
def ben(team):
    return Checker(team, team.authors[1])


def add(team, word, text, *, screened=True, **marks):
    example = {"text": text, "start": text.index(word), "end": text.index(word) + len(word)}
    add_terms(team.study, [NewTerm(word, example | marks, skips_screening=screened)])


def test_doubtful_phrases_come_first_and_authors_get_different_ones(team, ann, ben):
    add(team, "brisk", "Demand is brisk")
    add(team, "stop", "Exports stop rising")
    add_terms(team.study, [NewTerm("recede", skips_screening=True)])
    advice = Overview(team.admin).advice
    assert [each.text for each in advice if each.action == "Check phrases"] == [
        "1 term cannot be rated until an author accepts or writes a phrase.",
        "Authors have yet to check 2 phrases. "
        "Changing a phrase costs nothing until its term has been rated.",
    ]
    team.add("undecided")
    taken = ann.take(most=2)
    assert [card["term"] for card in taken["cards"]] == ["recede", "stop"]
    assert "“rising”" in taken["cards"][1]["phrases"][0]["doubts"][0]
    assert taken["progress"] == {"checked": 0, "waiting": 3, "doubtful": 2, "missing": 1}
    [own] = ben.take()["cards"]
    ben.accept(own)
    assert [card["term"] for card in ben.take()["cards"]] == ["recede", "stop"]


def test_an_offered_phrase_stays_marked_as_made(team, ann):
    team.amend(ratings_per_term=1)
    add_terms(team.study, [NewTerm("gloomy", skips_screening=True)])
    team.open()
    assert team.card(team.annotators[0], Stage.RATING, "gloomy") is None
    [card] = ann.take()["cards"]
    assert card["phrases"][0]["is_made"]
    ann.accept(card)
    assert ann.undo(card).status_code == 200 and team.term("gloomy").state == "needs_phrase"
    ann.accept(card)
    team.rate("gloomy", [-0.5])
    assert "has been rated in its new phrase" in ann.undo(card).json()["detail"]

    assert "made from a pattern" in ann.client.get(team.term("gloomy").get_absolute_url()).text
    release = make_release(team.admin)
    assert "For 1 term, the phrase was not quoted" in release.methods
    assert "a plain pattern and accepted by an author." in release.methods
    header, row = (release.folder / "lexicon.csv").read_text().splitlines()
    assert dict(zip(header.split(","), row.split(","), strict=True))["example_is_made"] == "True"
    [entry] = ann.client.get(team.url("api-release-terms", 1)).json()["results"]
    assert entry["example"]["made"]


def test_a_yes_vote_accepts_a_made_phrase_and_none_holds_rating_up(team, ann):
    team.amend(ratings_per_term=1)
    add(team, "gloomy", "Demand was gloomy", screened=False, made=True)
    add(team, "sunny", "Demand was sunny", made=True)
    add(team, "brisk", "Demand was brisk")
    team.open()
    assert team.card(team.screeners("gloomy")[0], Stage.SCREENING, "gloomy")["phrase_is_made"]
    team.vote("gloomy", ["yes", "yes"])
    sheet = task_sheet(team.study).set_index("term")["phrase_is_made"]
    assert sheet.to_dict() == {"brisk": False, "gloomy": True, "sunny": True}

    taken = ann.take()
    doubts = [(card["term"], card["phrases"][0]["doubts"]) for card in taken["cards"]]
    assert doubts == [("sunny", [UNACCEPTED]), ("brisk", []), ("gloomy", [])]
    assert taken["progress"]["doubtful"] == 1
    for word in ("gloomy", "sunny"):
        team.rate(word, [0.5])
    assert "a plain pattern; an author accepted 1 of these." in make_release(team.admin).methods


def test_a_change_under_a_rating_budget_costs_the_terms_share(team, ann):
    team.amend(piece_rate=Decimal("0.05"), rating_budget=4)
    team.add("brisk", screened=True)
    team.rate("brisk", [0.7])
    assert "up to 4 anew, for 0.20" in ann.take()["cards"][0]["cost_of_change"]


def test_nobody_overwrites_what_they_have_not_seen(team, ann, ben):
    team.add("brisk", screened=True)
    [card] = ann.take()["cards"]
    for _repeated in range(2):
        assert ann.accept(card, "Trade was [brisk]").json()["can_undo"]
    clash = ben.accept(card)
    assert clash.status_code == 409
    assert clash.json()["card"]["phrases"][0]["phrase"] == "Trade was [brisk]"
    assert "is not yours, so" in ben.undo(card).json()["detail"]
    assert ann.undo(card).json()["card"]["version"] == card["version"]
    assert team.term("brisk").phrase.text == "sales were brisk"


def test_changing_a_rated_phrase_says_its_cost_and_shows_no_rating(team, ann):
    team.amend(piece_rate=Decimal("0.05"))
    team.add("brisk", screened=True)
    [card] = ann.take()["cards"]
    team.rate("brisk", [0.7, 0.7])
    refused = ann.accept(card, "Trade was [brisk]")
    assert refused.status_code == 409 and "0.7" not in refused.text
    cost = refused.json()["card"]["cost_of_change"]
    assert "its 2 ratings" in cost and "up to 10 anew" in cost and "0.50" in cost
    assert not ann.accept(card, "Trade was [brisk]", rate_again=True).json()["can_undo"]
    assert "cannot be undone" in ann.undo(card).json()["detail"]


def test_a_report_calls_a_checked_phrase_back(team, ann):
    team.add("brisk", screened=True)
    ann.accept(ann.take()["cards"][0])
    assert not ann.take()["cards"]
    PhraseReport.objects.create(phrase=team.term("brisk").phrase, member=team.admin, note="Odd")
    [card] = ann.take()["cards"]
    assert card["phrases"][0]["doubts"] == ["An annotator reported it: “Odd”"]
    ann.accept(card)
    assert not ann.take()["cards"]
    ann.undo(card)
    assert ann.take()["cards"] == [card]


def test_accepting_a_phrase_closes_no_report_that_its_card_did_not_show(team, ann):
    team.add("brisk", screened=True)
    [card] = ann.take()["cards"]
    PhraseReport.objects.create(phrase=team.term("brisk").phrase, member=team.admin, note="Odd")
    card = ann.accept(card).json()["card"]
    assert card["phrases"][0]["doubts"] == ["An annotator reported it: “Odd”"]
    assert not PhraseReport.objects.get().is_dismissed
    ann.accept(card)
    assert PhraseReport.objects.get().is_dismissed


def test_screeners_are_told_of_a_degree_word(team):
    team.add("highly", "brisk")
    for word in ("highly", "brisk"):
        card = team.card(team.screeners(word)[0], Stage.SCREENING, word)
        assert card["is_degree_word"] == (word == "highly")
