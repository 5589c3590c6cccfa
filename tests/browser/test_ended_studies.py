"""What people see of a study that has been archived or deleted."""

from playwright.sync_api import expect

from studies.ending import archiving, deleting
from tests.browser.work_screens import rate, saved


def test_an_open_rating_tab_is_told_and_loses_nothing(live_team, visit):
    team = live_team
    team.add("weak", "firm", "slow", screened=True)
    page = visit(team.annotators[0], "work", "rating")
    expect(page.locator("#stage")).to_be_visible()

    archiving.archive(team.admin)
    expected = {rate(page, "8"): 8}
    expect(page.get_by_text("The study has been archived")).to_be_visible()
    expect(page.locator("#saving")).to_have_text("Archived: 1 kept on this device")
    archiving.bring_back(team.admin)
    assert saved(page) == expected

    team.open()
    page.reload()
    expect(page.locator("#stage")).to_be_visible()
    deleting.delete_study(team.admin, "Study")
    rate(page, "2")
    expect(page.get_by_text("or the study has been deleted")).to_be_visible()


def test_only_what_an_archived_study_takes_can_be_pressed(live_team, visit):
    team = live_team
    team.import_documents([{"text": "Sales were weak."}])
    team.ready(firm=0.4)
    archiving.archive(team.admin)
    page = visit(team.admin, "protocol")
    expect(page.locator("main form[method=post] button").first).to_be_disabled()
    expect(page.get_by_role("button", name="Sign out")).to_be_enabled()

    page.goto(team.url("analyses"))
    assert "/new/" in page.request.get(team.url("analyses")).text()
    expect(page.locator("main a[href*='/new/']")).to_have_count(0)
    expect(page.locator("main li.card:visible")).to_have_count(0)
    page.goto(team.url("pay"))
    expect(page.locator(f"form[action='{team.url('make-payout')}'] button")).to_be_enabled()
    page.goto(team.url("ending"))
    page.get_by_role("button", name="Bring it back").click()
    expect(page.get_by_text("The study is back")).to_be_visible()
