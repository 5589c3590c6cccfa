from datetime import timedelta
from decimal import Decimal as D

import pytest
from django.utils import timezone

from annotation.planning.outlook import Outlook
from annotation.queue.answers import Action
from annotation.queue.work import work
from harness.days import days_pass
from harness.team import DISPUTED, Team
from studies import protocol

WORDS = [f"word{number}" for number in range(20)]


def progress(team, member=None):
    return team.client(member or team.admin).get(team.url("api-progress")).json()


def ago(days):
    return str(timezone.now().date() - timedelta(days))


def rate_all(*people):
    for person in people:
        cards = work(person, "rating").cards
        work(person, "rating", [Action(card["task"], card["turn"], value=0.3) for card in cards])


@pytest.fixture
def under_way(team):
    """Of 200 ratings, 40 came two days ago and 40 yesterday."""
    team.add(*WORDS, screened=True)
    for pair in (team.annotators[:2], team.annotators[2:4]):
        rate_all(*pair)
        days_pass()
    return team


def test_each_day_has_the_studys_own_answers_that_count_and_all_its_pay(team):
    other = Team("Other")
    team.add("brisk")
    team.add("cut", screened=True)
    team.vote("brisk", ["yes", "no"])
    days_pass(3)
    other.ready(weak=-0.5)
    cards = team.rate("cut", DISPUTED)
    days_pass()
    team.act(team.annotators[9], "rating", cards[9], value=0.5)
    team.review("cut", ["keep", "keep"])

    found = progress(team)
    assert [tuple(day.values()) for day in found["days"]] == [
        (ago(4), 2, 0, 0, "0.0000"),
        (ago(1), 0, 9, 0, "0.3000"),
        (ago(0), 0, 1, 2, "0.0000"),
    ]
    assert (found["active_authors"], found["active_annotators"]) == (2, 1)
    page = team.client(team.admin).get(team.url("study")).text
    assert ": 9 ratings</title>" in page
    assert ": 0.30\u00a0USD</title>" in page


def test_rating_now_and_then_sums_the_past_days_for_the_overview(under_way, monkeypatch):
    monkeypatch.setattr("annotation.queue.work.KEEP_RATINGS_EVERY", 1)
    rate_all(under_way.annotators[4])
    assert ago(2) in (under_way.study.cache / "days.json").read_text()
    assert [day["ratings"] for day in progress(under_way)["days"]] == [40, 40, 20]


def test_todays_sums_are_kept_in_part_and_stay_exact(team, monkeypatch):
    monkeypatch.setattr("annotation.planning.activity.KEPT_STEP", 30)
    team.add(*WORDS, screened=True)
    for people, annotator in enumerate(team.annotators[:4], 1):
        rate_all(annotator)
        [first], [again] = progress(team)["days"], progress(team)["days"]
        assert first == again and first["ratings"] == people * len(WORDS)
    assert ago(0) in (team.study.cache / "days.json").read_text()


def test_one_days_work_gives_no_date(team):
    assert progress(team)["finish"]["status"] == "no_terms"
    team.add(*WORDS, screened=True)
    rate_all(*team.annotators[:3])
    finish = progress(team)["finish"]
    assert (finish["status"], finish["date"]) == ("too_early", None)


def test_the_date_follows_the_last_weeks_pace_and_says_what_is_assumed(under_way):
    found = progress(under_way)
    # Three days of rating, and a moment for the review that may follow.
    assert (found["finish"]["date"], found["final_cost"]) == (ago(-4), "6.0000")
    assert "120 ratings" in found["finish"]["explanation"]
    assert "pace of review is still assumed" in found["finish"]["explanation"]
    rate_all(*under_way.annotators[4:])
    found = progress(under_way)
    assert (found["finish"]["status"], found["final_cost"]) == ("finished", "6.0000")


def test_work_that_has_stopped_has_no_date(under_way):
    protocol.set_stage_open(under_way.admin, protocol.Stage.RATING, False)
    assert "opens rating again" in Outlook(under_way.admin).finish.explanation
    under_way.open()
    days_pass(3)
    finish = Outlook(under_way.admin).finish
    assert (finish.status, finish.day) == ("paused", None)
    under_way.amend(ratings_per_term=13)
    assert Outlook(under_way.admin).finish.status == "stalled"


def test_a_budget_that_runs_out_first_is_told_to_admins_and_no_money_to_authors(under_way):
    under_way.amend(budget=D(4))
    finish = progress(under_way)["finish"]
    assert (finish["status"], finish["date"]) == ("over_budget", None)
    assert "run out around" in finish["explanation"]
    assert "70 ratings still to do. Finishing needs a budget of 6.13" in finish["explanation"]

    author = under_way.authors[0]
    seen = progress(under_way, author)
    assert "final_cost" not in seen
    assert seen["days"][0] == {"date": ago(2), "votes": 0, "ratings": 40, "verdicts": 0}
    page = under_way.client(author).get(under_way.url("my-work")).text
    assert "80 ratings in all" in page
    assert not any(word in page + str(seen) for word in ("USD", "budget", "Spending"))


def test_spending_has_base_rewards_and_the_final_cost_has_fees(team, recruiter):
    study = recruiter.publish(batch_size=12, base_reward="0.50", fee_percent="20")
    assert progress(team)["final_cost"] == "6.0000"
    recruiter.visitor().enter(study).finish()
    found = progress(team)
    assert (found["days"][0]["spent"], found["final_cost"]) == ("0.5000", "6.0000")
