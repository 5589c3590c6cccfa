"""The rating screen under everything that real people and real networks do to it."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from annotation import consent
from annotation.crowd import links
from annotation.models import CrowdLink, Judgement, PayEntry, PhraseReport
from annotation.quality import checks
from tests.browser.checks import PHONE, faults_of
from tests.browser.work_screens import API, rate, saved, word


@pytest.fixture
def page(live_team, visit):
    live_team.add(*(f"word{number}" for number in range(30)), screened=True)
    page = visit(live_team.annotators[0], "work", "rating")
    expect(page.locator("#stage")).to_be_visible()
    return page


def test_every_score_takes_at_most_three_keys_with_submit(page):
    digits = {abs(tenths): str(abs(tenths)) for tenths in range(10)} | {10: "t"}
    typed = {tenths: "-" * (tenths < 0) + digits[abs(tenths)] for tenths in range(-10, 11)}
    typed |= {-1: ["ArrowLeft"], 1: ["ArrowRight"]}
    expected = {rate(page, keys): tenths for tenths, keys in typed.items()}
    expected |= {
        rate(page, text): tenths
        for text, tenths in (
            ("-0.5", -5),
            ("1.0", 10),
            (".3", 3),
            ("-0.25", -2),
            ("-56", -6),
            ("-10", -10),
        )
    }
    assert saved(page) == expected


def test_an_untouched_slider_is_no_answer_and_its_drawn_ends_are_the_ends(page):
    first = rate(page, "")
    assert word(page) == first
    track = page.locator("#score")
    track.scroll_into_view_if_needed()
    box = track.bounding_box()
    inset = page.evaluate("parseFloat(getComputedStyle(score.parentNode, '::before').left)")
    assert box["width"] > 600
    expected = {}
    for tenths in (0, -10, 10, 7):
        along = inset + (box["width"] - 2 * inset) * (tenths + 10) / 20
        track.click(position={"x": along, "y": box["height"] / 2})
        expected[rate(page, "")] = tenths
    assert saved(page) == expected


def test_a_number_off_the_scale_is_no_answer_and_keys_outlast_clicks(page):
    for typed, shown in (("1.5", "1.5"), ("-2.0", "−2.0")):
        first = rate(page, typed)
        expect(page.locator("#slider output")).to_have_text(f"{shown} is off the scale")
        assert word(page) == first
        page.keyboard.press("Backspace")
    page.get_by_role("button", name="Report this phrase").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#report-form")).to_be_hidden()
    page.get_by_text("Instructions", exact=True).click()
    rated = {rate(page, "4"): 4}
    page.get_by_text("Instructions", exact=True).dblclick()
    rated[rate(page, "5")] = 5
    with page.context.expect_page():
        page.locator(".help-link").click()
    page.bring_to_front()
    rated[rate(page, "6")] = 6
    assert len(rated) == 3 and rated == saved(page)


def test_a_held_key_answers_one_term(page):
    for key in ("5", "Enter", "Enter", "Enter", "s", "s", "s"):
        page.keyboard.down(key)
    assert list(saved(page).values()) == [5]
    expect(page.locator("#recent li")).to_have_count(2)


def test_undo_revise_skip_and_report(page):
    first, second = rate(page, ".1"), rate(page, "2")
    page.keyboard.press("u")
    assert (word(page), saved(page)) == (second, {first: 1})
    rate(page, "3")
    page.get_by_role("button", name=f"{first}: +0.1").click()
    rate(page, "-4")
    page.keyboard.press("s")
    reported = word(page)
    page.keyboard.press("r")
    page.keyboard.type("It is unclear\n")
    assert saved(page) == {first: -4, second: 3}
    assert PhraseReport.objects.values_list("phrase__term__text", "note").get() == (
        reported,
        "It is unclear",
    )
    assert PayEntry.objects.count() == 2


def test_ratings_made_offline_outlive_a_reload_and_are_sent_later(page):
    page.context.set_offline(True)
    expected = {rate(page, str(tenths)): tenths for tenths in (2, 3, 4)}
    expect(page.locator("#saving")).to_have_text("Offline: 3 kept on this device")
    page.route(API, lambda route: route.abort())
    page.context.set_offline(False)
    page.reload()
    expect(page.locator("#saving")).to_have_text("Offline: 3 kept on this device")
    page.unroute(API)
    assert saved(page) == expected
    assert word(page) not in expected


def test_a_lost_reply_is_retried_and_paid_once(page):
    page.route(API, lambda route: (route.fetch(), route.abort()), times=2)
    expected = {rate(page, "6"): 6}
    assert saved(page) == expected
    assert (Judgement.objects.count(), PayEntry.objects.count()) == (1, 1)


def test_two_tabs_move_together(page):
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#phrase mark")).to_have_text(word(page))
    expected = {}
    for tenths, (tab, idle) in enumerate([(page, other), (other, page), (page, other)], 2):
        expected[rate(tab, str(tenths))] = tenths
        expect(idle.locator("#phrase mark")).to_have_text(word(tab))
    assert saved(page) == expected
    assert PayEntry.objects.count() == 3


def test_an_expired_sign_in_loses_nothing(page, live_team):
    user = live_team.annotators[0].user
    Session.objects.all().delete()
    user.set_password("a long test password")
    user.save()
    expected = {rate(page, "8"): 8}
    page.get_by_role("link", name="sign in again").click()
    page.get_by_label("E-mail address").fill(user.email)
    page.get_by_label("Password").fill("a long test password")
    page.keyboard.press("Enter")
    assert saved(page) == expected


def test_the_next_term_does_not_wait_for_the_server(page):
    page.route(API, lambda route: None)
    assert len({rate(page, "2") for _ in range(8)}) == 8
    page.unroute_all(behavior="ignoreErrors")


def test_the_first_load_is_under_100_kb(page):
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.decodedBodySize ?? 0)")
    assert 20_000 < sum(sizes) < 100_000


def test_a_crowd_visit_by_touch_from_consent_to_the_code(live_team, live_server, new_page):
    team = live_team
    team.add("weak", "firm", screened=True)
    consent.publish_consent(team.admin, "May we?")
    checks.save_check(team.admin, "practice", "Trade [boomed]", 0.5, 1, "A boom is good.")
    checks.save_check(team.admin, "qualification", "Trade [crashed]", -1, -0.4)
    team.amend(budget=10)
    link = links.save_link(
        team.admin, CrowdLink(base_reward=1, name="Wave", batch_size=1, redirect_url="")
    )
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    page.goto(f"{live_server.url}{reverse('enter', args=[link.secret])}?PROLIFIC_PID=abc")
    assert faults_of(page) == []
    page.get_by_role("button", name="I agree").tap()
    expect(page.locator("#stage")).to_be_visible()
    page.locator("#private-link").tap()
    page.keyboard.press("7")
    expect(page.locator("#slider output")).to_have_text("+0.7")

    def answer(score):
        page.get_by_role("button", name=score, exact=True).tap()
        page.locator("#submit").tap()

    answer("0")
    expect(page.locator("#feedback")).to_have_text(
        "You chose 0; we expected +0.5 to +1. A boom is good."
    )
    assert faults_of(page) == []
    page.locator("#submit").tap()
    expect(page.locator("#qualification")).to_be_visible()
    answer("−1")
    expect(page.locator("#aside")).to_be_visible()
    answer("+0.5")
    expect(page.locator("#code")).to_have_text(link.completion_code)
    assert faults_of(page) == []
    assert (Judgement.objects.get().value, PayEntry.objects.count()) == (5, 3)
    page.get_by_role("link", name="My pay").tap()
    page.get_by_role("link", name="See your code").tap()
    expect(page.locator("#code")).to_have_text(link.completion_code)


def test_the_screening_grid_saves_a_page_and_undoes_it(live_team, visit):
    live_team.add(*(f"word{number}" for number in range(60)))
    page = visit(live_team.authors[0], "screening-grid")
    cells = page.locator("#grid label")
    expect(cells).to_have_count(36)
    ticked = cells.nth(1).locator("strong").inner_text()
    page.get_by_text("Instructions", exact=True).click()
    page.locator("#grid-question").dblclick()
    for key in ("ArrowRight", "Space", "Enter"):
        page.keyboard.press(key)
    votes = saved(page)
    assert (len(votes), [word for word, vote in votes.items() if vote]) == (36, [ticked])
    expect(cells).to_have_count(12)
    page.get_by_role("button", name="Undo the last page").click()
    assert saved(page) == {}
    expect(page.locator("#grid :checked")).to_have_count(1)


def test_on_a_phone_the_instructions_make_way_after_the_first_answer(live_team, visit):
    live_team.add("firm", "weak", screened=True)
    page = visit(live_team.annotators[0], "work", "rating", viewport={"width": 360, "height": 700})
    expect(page.locator("#stage")).to_be_visible()
    expect(page.locator("#submit")).not_to_be_in_viewport()
    for key in ("5", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#submit")).to_be_in_viewport(ratio=1)
