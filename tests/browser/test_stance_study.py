"""Three simulated experts take the ECB's accounts from an upload to a chart of hawkishness."""

import gzip
import json
import re
from statistics import fmean

import pytest
from playwright.sync_api import expect

from harness.services import Lexiwright
from harness.shared_data import SHARED_DATA
from tests.browser.checks import PHONE, faults_of
from tests.browser.test_whole_study import PASSWORD, download, go, press, work_through

EASING, TIGHTENING = ("2019", "2020"), ("2022",)
# The simulated experts know these beginnings of words, and take all others for neutral.
UPWARD = re.compile(r"\b(increas|ris[ei]|rose|high|strong|tight|gr[eo]w[ni]?\b|hike|rais)")
DOWNWARD = re.compile(r"\b(declin|fall|fell|low|weak|moderat|decreas|accommodativ|support|slow)")
PAIRS = 6
PARSING_MILLISECONDS = 180_000


@pytest.fixture
def server():
    with Lexiwright("serve", "--workers", "1", "--web-processes", "1") as running:
        yield running


def accounts():
    with gzip.open(SHARED_DATA / "corpora" / "ecb_accounts.jsonl.gz") as lines:
        chosen = [line for line in lines if json.loads(line)["date"][:4] in EASING + TIGHTENING]
    return {"name": "ecb.jsonl", "mimeType": "text/plain", "buffer": b"".join(chosen[::2])}


def leaning(shown):
    return bool(UPWARD.search(shown)) - bool(DOWNWARD.search(shown))


def invite_experts(admin, new_page):
    emails = [f"expert{number}@example.org" for number in range(3)]
    go(admin, "People")
    admin.get_by_label("E-mail addresses").fill("\n".join(emails))
    admin.get_by_label("Author:").check()
    admin.get_by_label("Annotator:").check()
    press(admin, "Create the links")
    experts = [new_page() for _ in emails]
    for page, email in zip(experts, emails, strict=True):
        page.goto(admin.get_by_label(email).input_value())
        page.get_by_label("Your name").fill("Simulated expert")
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Join the study")
    return experts


def rate_everything(page, strength):
    """Give the statements that the card asked to be rated as a whole."""
    statements = []

    def keys(shown):
        if page.get_by_text("Rate the whole statement").is_visible():
            statements.append(shown)
        return [*{1: strength, -1: f"-{strength}", 0: "0"}[leaning(shown)], "Enter"]

    go(page, "Rating")
    work_through(page, keys)
    expect(page.locator("#saving")).to_have_text("All saved")
    return statements


@pytest.mark.slow
@pytest.mark.real_data
def test_three_experts_make_a_chart_of_hawkishness(server, new_page):
    admin = new_page()
    admin.goto(re.search(r"http\S+/setup/\S+", server.log())[0])
    admin.get_by_label("Your name").fill("Ada")
    admin.get_by_label("E-mail address").fill("ada@example.org")
    admin.get_by_label("Password").fill(PASSWORD)
    press(admin, "Create the account")
    admin.get_by_label("Name", exact=True).fill("ECB stance")
    admin.get_by_label("stance:").check()
    admin.get_by_label("Authors who will").fill("3")
    admin.get_by_label("People who will rate").fill("3")
    admin.get_by_label("This is a trial").check()
    press(admin, "Create the study")
    experts = invite_experts(admin, new_page)

    go(admin, "Corpus")
    admin.locator("#file").set_input_files(accounts())
    press(admin, "Upload and preview")
    press(admin, "Import")
    expect(admin.get_by_text("documents from ecb.jsonl")).to_be_visible()
    go(admin, "Concepts")
    admin.get_by_label("Find a concept").fill("headline inflation")
    admin.keyboard.press("Enter")
    expect(admin.get_by_label("When headline inflation rises")).to_have_value("hawkish")

    go(admin, "Candidate words")
    press(admin, "Extract candidates")
    admin.get_by_label("Another cut").fill("55", timeout=PARSING_MILLISECONDS)
    admin.keyboard.press("Enter")
    press(admin, "Apply 55")
    press(admin, "Open screening")
    go(admin, "Pairs")
    admin.get_by_label("Number of pairs, the commonest first").fill(str(PAIRS))
    expect(admin.get_by_text(f"Rating takes up to {3 * PAIRS} ratings")).to_be_visible()
    press(admin, f"Send {PAIRS} pairs to rating")
    expect(admin.get_by_text(f"Sent {PAIRS} pairs to rating.")).to_be_visible()
    desktop = admin.viewport_size
    admin.set_viewport_size(PHONE)
    assert not faults_of(admin)
    admin.set_viewport_size(desktop)

    for expert in experts[:2]:
        go(expert, "Screening")
        expect(expert.locator("#stage")).to_contain_text("dovish or hawkish")
        work_through(expert, lambda shown: "y" if leaning(shown) else "n")
        expect(expert.locator("#saving")).to_have_text("All saved")
    go(experts[0], "Phrases")
    work_through(experts[0], lambda _: ["Enter"])
    expect(experts[0].locator("#saving")).to_have_text("All saved")
    go(admin, "Overview")
    press(admin, "Open rating")
    for expert, strength in zip(experts, "568", strict=True):
        assert len(rate_everything(expert, strength)) == PAIRS

    go(admin, "Overview")
    admin.get_by_role("link", name="Make a release").click()
    expect(admin.get_by_text(f"the pairs that are ready: {PAIRS} of {PAIRS}")).to_be_visible()
    press(admin, "Preview its text")
    expect(admin.get_by_text(f"to {PAIRS} pairs of a concept and a direction")).to_be_visible()
    press(admin, "Make the release")
    rows = {row["term"]: row for row in download(admin, "Download CSV")}
    assert [rows[term]["polarity"] for term in ("increase", "decline")] == ["hawkish", "dovish"]
    assert rows["inflation + higher"]["score"] == "0.6"
    admin.get_by_role("link", name=f"Pairs {PAIRS}").click()
    expect(admin.get_by_role("row", name="inflation + higher +0.6")).to_be_visible()

    press(admin, "Chart quarterly hawkishness")
    expect(admin.locator("img.chart").first).to_have_js_property("complete", True)
    assert admin.locator("img.chart").first.evaluate("chart => chart.naturalWidth") > 500
    assert not re.search(r"pessimism|positive|negative", admin.get_by_role("main").inner_text())
    quarters = [row for row in download(admin, "Download CSV") if row["hawkishness"]]
    easing, tightening = (
        fmean(float(row["hawkishness"]) for row in quarters if row["quarter"].startswith(years))
        for years in (EASING, TIGHTENING)
    )
    assert easing < tightening
