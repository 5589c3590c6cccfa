"""What raters are told, by whether they are paid and whether they may go on."""

import pytest

from annotation import consent
from annotation.planning.estimate import estimate
from annotation.quality import annotators, checks
from annotation.terms.phrases.checking_cards import checking_cards
from harness.tabs import Tab
from studies import people
from studies.models import Member, RatedBy, Stage, Study
from studies.protocol import set_stage_open


@pytest.mark.parametrize(
    ("roles", "route"),
    [((), "statement"), (("author",), "my-work"), (("researcher",), "corpus")],
)
def test_a_break_leads_to_my_pay_only_for_those_who_have_it(team, roles, route):
    rater = team.join("annotator", *roles)
    tab = Tab(team.client(rater), team.url("work", "rating")).press("Take a break")
    assert tab.url == team.url(route)
    assert "You are on a break" in tab.text


def test_a_co_author_finds_rating_in_their_work_and_can_stop_it(team):
    author = team.join("author", "annotator")
    team.add("weak", screened=True)
    client = team.client(author)
    assert "Terms wait for your rating" in Tab(client, team.url("my-work")).text
    tab = Tab(client, team.url("withdraw"))
    assert "You stay on the team" in tab.text
    assert "Go to rating" not in tab.press("Stop rating").text
    assert Member.objects.get(pk=author.pk).roles == ["author"]


def test_my_pay_offers_no_more_rating_to_someone_who_is_excluded(team):
    rater = team.annotators[0]
    assert "Go on rating" in Tab(team.client(rater), team.url("statement")).text
    annotators.set_excluded(team.admin, rater, True)
    page = Tab(team.client(rater), team.url("statement")).text
    assert "You no longer rate" in page and "Go on rating" not in page


def test_someone_who_is_excluded_is_not_offered_a_new_consent_form_and_its_pay(team):
    excluded, other, *_ = team.annotators
    annotators.set_excluded(team.admin, excluded, True)
    consent.publish_consent(team.admin, "May we?")
    for rater, may_rate in ((excluded, False), (other, True)):
        page = Tab(team.client(rater), team.url("consent")).text
        assert ("I agree" in page) == ("Each rating earns" in page) == may_rate
        assert ("Your work in this study has ended" in page) != may_rate


def test_co_authors_hear_of_no_cost_while_some_have_yet_to_join(team):
    for paid in team.annotators:
        people.set_roles(team.admin, paid, [])
    Study.objects.update(rated_by=RatedBy.AUTHORS)
    checks.add_starter_checks(team.admin)
    author = team.join("author", "annotator")
    team.add("weak", screened=True)
    team.answer(author, Stage.RATING, "weak", -0.5)
    set_stage_open(team.admin, Stage.RATING, False)

    def told():
        [card] = checking_cards(team.study, [team.term("weak").pk])
        overview = team.client(team.admin).get(team.url("study")).text
        has_cost = estimate(team.study).bill.cost > 0
        return "USD" in card["cost_of_change"], "will earn" in overview, has_cost

    assert told() == (False, False, False)
    team.join("annotator")
    assert told() == (True, True, True)
