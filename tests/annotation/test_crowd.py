import re
from decimal import Decimal

import pytest
from django.apps import apps
from django.core import serializers
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from annotation import consent
from annotation.crowd import links
from annotation.models import CrowdLink, Judgement, Panel, Participant, PayEntry
from annotation.pay import payout_files, payouts
from annotation.quality import annotators, checks
from harness.tabs import Tab
from studies import people, protocol
from studies.errors import Refused
from studies.models import Stage

PID = "5f3a9c0d1e2b4a6978c0ffee"
EXIT = "https://platform.invalid/done?cc="


@pytest.fixture
def link(team):
    team.add(*(f"word{number}" for number in range(5)), screened=True)
    consent.publish_consent(team.admin, "May we?")
    team.amend(budget=Decimal(100))
    settings = {"batch_size": 3, "base_reward": Decimal("0.07"), "redirect_url": EXIT + "{code}"}
    return links.save_link(team.admin, CrowdLink(name="Wave 1", **settings))


def arrive(link, client, pid=PID, session="s1", **query):
    query |= {"PROLIFIC_PID": pid, "SESSION_ID": session}
    return client.get(reverse("enter", args=[link.secret]), query)


def agree(link, client, page, **form):
    form |= {"ticket": page.context["ticket"], "version": 1}
    return client.post(reverse("enter", args=[link.secret]), form)


def enter(link, pid=PID):
    client = Client()
    agree(link, client, arrive(link, client, pid))
    return client


def finish(team, client, value=0.5):
    """Rate until the visit ends, and return where that leads."""
    reply = {"cards": [], "status": "working"}
    while reply["status"] == "working":
        actions = [{"task": c["task"], "turn": c["turn"], "value": value} for c in reply["cards"]]
        url = team.url("api-work", "rating")
        reply = client.post(url, {"actions": actions}, content_type="application/json").json()
    assert reply["status"] == "visit_over"
    return client.get(team.url("visit-end"))


def test_a_visit_is_one_batch_and_ends_in_a_code_also_when_the_pool_is_dry(team, link):
    client = enter(link)
    assert finish(team, client).url == EXIT + link.completion_code
    assert Judgement.objects.count() == 3
    arrive(link, client)
    assert link.completion_code in finish(team, client).text
    assert Judgement.objects.count() == 3
    arrive(link, client, session="s2")
    assert finish(team, client).url == EXIT + link.completion_code
    assert Judgement.objects.count() == 5
    assert "no further batch" in arrive(link, client, session="s3").text


def test_a_pause_keeps_a_visit_open_until_the_visitor_chooses_to_stop(team, link):
    client, url = enter(link), team.url("api-work", "rating")
    protocol.set_stage_open(team.admin, Stage.RATING, False)
    assert client.post(url).json()["status"] == "closed"
    team.open()
    assert len(client.post(url).json()["cards"]) == 3
    protocol.set_stage_open(team.admin, Stage.RATING, False)
    assert client.post(team.url("visit-end")).url == EXIT + link.completion_code


def test_no_visit_begins_that_the_budget_cannot_pay_or_for_someone_excluded(team, link):
    team.amend(budget=Decimal("0.1"))
    client = enter(link)
    assert arrive(link, Client(), "second").status_code == 409
    finish(team, client)
    assert Judgement.objects.count() == 3
    team.amend(budget=Decimal(100))
    annotators.set_excluded(team.admin, Participant.objects.get().member, True)
    assert "no further batch" in arrive(link, client, session="s2").text


def test_my_pay_leads_someone_who_is_excluded_during_a_visit_to_its_end(team, link):
    client = enter(link)
    annotators.set_excluded(team.admin, Participant.objects.get().member, True)
    page = Tab(client, team.url("statement")).page
    assert page.xpath("//main//a[.='End your visit']/@href") == [team.url("work", "rating")]
    client.post(team.url("api-work", "rating"))
    assert link.visits.get().code == link.completion_code
    assert "See your code" in Tab(client, team.url("statement")).text


def test_a_prolific_link_must_state_its_base_reward(team, link):
    with pytest.raises(Refused, match="twice"):
        links.save_link(team.admin, CrowdLink(name="Wave 2"))


def test_failing_the_qualification_ends_in_its_own_code(team, link):
    checks.save_check(team.admin, "qualification", "Trade [crashed]", -1, -0.4)
    assert finish(team, enter(link), value=1).url == EXIT + link.screen_out_code


def test_declining_consent_stores_nothing(link, client):
    response = agree(link, client, arrive(link, client), decline="")
    assert response.url == EXIT + link.no_consent_code
    assert not Participant.objects.exists()


@pytest.mark.parametrize("pid", ["", "{{%PROLIFIC_PID%}}", "a,100.00\nb", "=cmd"])
def test_an_unusable_id_is_turned_away(link, client, pid):
    assert "without your id" in arrive(link, client, pid).text


def test_knowing_an_id_opens_nothing_but_the_private_link_does(team, link):
    snooper = Client()
    early_page = arrive(link, snooper)
    owner = enter(link)
    assert arrive(link, snooper, PID.upper()).status_code == 409
    assert agree(link, snooper, early_page).status_code == 409
    assert snooper.get(team.url("statement")).status_code == 302

    private = re.search(r"/resume/[\w-]+/", owner.get(team.url("work", "rating")).text)[0]
    other_device = Client()
    assert other_device.get(private).url == team.url("work", "rating")
    pseudonym = Participant.objects.get().member.pseudonym
    team.client(team.admin).post(team.url("change-identity", pseudonym))
    assert Client().get(private).status_code == 404
    assert other_device.get(team.url("statement")).status_code == 302


def test_prolific_bonuses_are_earnings_less_the_base_reward_and_never_negative(team, link):
    finish(team, enter(link))
    team.amend(piece_rate=Decimal("0.01"))
    finish(team, enter(link, "a" * 24))
    busy = enter(link, "b" * 24)
    url = team.url("api-work", "rating")
    card = busy.post(url).json()["cards"][0]
    busy.post(url, {"actions": [card | {"value": 0}]}, content_type="application/json")
    busy.post(team.url("take-a-break"))
    payout = payouts.make_payout(team.admin)
    lines = payout_files.prolific_bonuses(payout, payout_files.bonus_list(payout), "USD")
    assert lines == f"{PID},0.02\n".encode()
    assert sorted(payout.lines.values_list("amount", flat=True)) == [0, Decimal("0.02")]


def test_withdrawal_erases_the_identity_and_leaves_the_ledger_whole(team, link):
    client = enter(link)
    finish(team, client)
    payout = payouts.make_payout(team.admin)
    assert "You have withdrawn" in client.post(team.url("withdraw")).text
    everything = [row for model in apps.get_models() for row in model._base_manager.all()]
    assert PID not in serializers.serialize("json", everything)
    assert payout_files.files_of(payout) == []
    assert (PayEntry.objects.count(), Judgement.objects.filter(status="counted").count()) == (3, 3)
    assert "cannot enter again" in arrive(link, Client()).text


def test_an_invited_annotator_can_withdraw_too(team):
    person = team.annotators[0]
    email = person.user.email
    team.client(person).post(team.url("withdraw"))
    assert email not in team.client(team.admin).get(team.url("people")).text
    assert not type(team.admin.user).objects.filter(email=email).exists()
    person.refresh_from_db()
    with pytest.raises(Refused, match="no account"):
        people.set_roles(team.admin, person, ["admin"])


def test_the_panel_is_described_in_aggregate_only(team, link):
    rows = ["Submission id,Participant id,Status,Age,Sex,Nationality"]
    for number in range(7):
        if number < 6:
            finish(team, enter(link, f"p{number}"))
        sex = "CONSENT_REVOKED" if number == 0 else "Female"
        rows.append(f"s{number},p{number},APPROVED,{25 + number},{sex},Land {number}")
    export = SimpleUploadedFile("export.csv", "\n".join(rows).encode())
    team.client(team.admin).post(team.url("crowd"), {"file": export})
    assert list(Panel.objects.values_list("people", "traits")) == [
        (6, [["Age", [["25–34", 6]]], ["Sex", [["Female", 5], ["Other or not given", 1]]]])
    ]
