"""A small study from an empty installation to a chart, against the real server and worker."""

import csv
import gzip
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness.services import Lexiwright

PASSWORD = "a long test password"
CORPUS = """\
date,text
2020-01-15,Retail sales improved. Widgets improved. Ordinary exports improved.
2020-01-20,Ordinary demand shifted.
2020-02-15,Retail sales collapsed. Exports collapsed. Demand shifted.
2020-04-15,Exports shifted. Widgets collapsed.
"""
CONCEPTS = "concept,polarity\nretail sales,good\nexport,good\ndemand,good\n"
# What each of three annotators gives. "shift" splits them, and so does "demand".
RATINGS = {
    "improve": ["5", "6", "t"],
    "collapse": ["-8", "-9", "-t"],
    "shift": ["-2", "0", "3"],
    "demand": ["-.1", "2", "2"],
}


@pytest.fixture
def server():
    with Lexiwright("serve", "--workers", "1", "--web-processes", "1") as running:
        yield running


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def go(page, name):
    """Follow a link of the menu. Its group is unfolded first, and again if the page reloads."""
    menu = page.get_by_role("navigation", name="Study")
    link = page.get_by_role("link", name=name, exact=True, include_hidden=True)
    folded = menu.locator("details:not([open])", has=link).locator("summary")
    page.add_locator_handler(folded, lambda summary: summary.click())
    menu.locator(link).click()
    page.remove_locator_handler(folded)


def invite(admin, new_page, role, emails):
    go(admin, "People")
    admin.get_by_label("E-mail addresses").fill("\n".join(emails))
    admin.get_by_label(f"{role}:").check()
    press(admin, "Create the links")
    pages = []
    for email in emails:
        page = new_page()
        page.goto(admin.get_by_label(email).input_value())
        page.get_by_label("Your name").fill(email.partition("@")[0])
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Join the study")
        pages.append(page)
    return pages


def work_through(page, keys_for):
    """Answer whatever comes, until nothing does."""
    while True:
        page.wait_for_selector("#stage:visible, #idle h2:visible")
        if not page.locator("#stage").is_visible():
            return
        for key in keys_for(page.locator("#prompt mark").inner_text().lower()):
            page.keyboard.press(key)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return list(csv.DictReader(Path(started.value.path()).read_text().splitlines()))


def test_four_kinds_of_user_take_a_study_through_every_step(server, new_page):
    admin = new_page()
    admin.goto(server.url)
    expect(admin.get_by_role("heading")).to_have_text("Create the first admin")
    admin.goto(re.search(r"http\S+/setup/\S+", server.log())[0])
    admin.get_by_label("Your name").fill("Ada")
    admin.get_by_label("E-mail address").fill("ada@example.org")
    admin.get_by_label("Password").fill(PASSWORD)
    press(admin, "Create the account")
    admin.get_by_label("Name", exact=True).fill("Small study")
    press(admin, "Create the study")
    expect(admin.get_by_text("Rating needs 10 different annotators")).to_be_visible()

    go(admin, "Protocol")
    admin.get_by_label("Authors who screen each word").fill("2")
    admin.get_by_label("Annotators who rate each term").fill("3")
    admin.get_by_label("Authors who review each disputed term").fill("2")
    admin.get_by_label("Pay per rating").fill("0.025")
    press(admin, "Save the protocol")
    authors = invite(admin, new_page, "Author", ["al@example.org", "bo@example.org"])
    annotators = invite(admin, new_page, "Annotator", [f"r{n}@example.org" for n in range(3)])
    [researcher] = invite(admin, new_page, "Researcher", ["res@example.org"])
    expect(annotators[0].get_by_text("Rating is not open")).to_be_visible()

    go(admin, "Corpus")
    packed = {"name": "c.csv.gz", "mimeType": "text/csv", "buffer": gzip.compress(CORPUS.encode())}
    admin.locator("#file").set_input_files(packed)
    press(admin, "Upload and preview")
    expect(admin.get_by_text("Ordinary demand shifted.")).to_be_visible()
    press(admin, "Import")
    expect(admin.get_by_text("documents from c.csv.gz")).to_be_visible()

    go(admin, "Concepts")
    listed = {"name": "concepts.csv", "mimeType": "text/csv", "buffer": CONCEPTS.encode()}
    admin.get_by_label("File").set_input_files(listed)
    admin.get_by_label("Replace the whole list").check()
    press(admin, "Preview the list")
    press(admin, "Import")
    admin.get_by_label("Concept", exact=True).fill("Widget")
    press(admin, "Add the concept")
    expect(admin.get_by_text("This study has 4 concepts")).to_be_visible()

    go(admin, "Candidate words")
    press(admin, "Extract candidates")
    press(admin, "Apply 2: send 4 words to screening")
    press(admin, "Open screening")

    go(authors[0], "Terms to rate")
    authors[0].get_by_role("link", name="improve", exact=True).click()
    authors[0].get_by_label("Phrase").fill("Business conditions improved")
    press(authors[0], "Save the phrase")
    expect(authors[0].locator(".quote mark")).to_have_text("improved")
    for author in authors:
        go(author, "Screening")
        expect(author.locator("#saving")).to_have_text("All saved")
        if author is authors[0]:
            first = author.locator("#word").inner_text()
            author.keyboard.press("n")
            author.keyboard.press("u")
            expect(author.locator("#word")).to_have_text(first)
        work_through(author, lambda word: "n" if word == "ordinary" else "y")

    # The corpus has no plain mention of the concepts, so an author reads their made phrases.
    go(authors[0], "Phrases")
    work_through(authors[0], lambda word: ["Enter"])
    expect(authors[0].locator("#saving")).to_have_text("All saved")

    admin.reload()
    press(admin, "Open rating")
    for number, annotator in enumerate(annotators):
        annotator.reload()

        def keys(word, number=number):
            term = next((term for term in RATINGS if word.startswith(term[:5])), None)
            return [*(RATINGS[term][number] if term else "0"), "Enter"]

        work_through(annotator, keys)
        expect(annotator.locator(".tally")).to_contain_text("0.175")

    admin.reload()
    press(admin, "Open review")
    for author in authors:
        go(author, "Review")
        expect(author.get_by_role("img", name="Ratings: 1 at −")).to_be_visible()
        work_through(author, lambda word: ["f", "Enter"] if word == "shifted" else "k")

    admin.reload()
    expect(admin.get_by_text("You owe 0.525 USD to 3 annotators.")).to_be_visible()
    admin.get_by_role("link", name="Make a release").click()
    expect(admin.get_by_role("row", name="Removed in review 1")).to_be_visible()
    press(admin, "Preview its text")
    press(admin, "Make the release")

    researcher.reload()
    assert [tuple(row.values())[:3] for row in download(researcher, "Download CSV")] == [
        ("collapse", "-0.9", "negative"),
        ("demand", "0.2", "positive"),
        ("export", "0.0", "neutral"),
        ("improve", "0.6", "positive"),
        ("retail sales", "0.0", "neutral"),
        ("widget", "0.0", "neutral"),
    ]
    press(researcher, "Chart monthly pessimism")
    expect(researcher.locator("img.chart").first).to_have_js_property("complete", True)
    assert researcher.locator("img.chart").first.evaluate("chart => chart.naturalWidth") > 500
    months = {row["month"]: row["pessimism"] for row in download(researcher, "Download CSV")}
    assert months.pop("2020-03") == ""
    assert {month: float(value) for month, value in months.items()} == pytest.approx(
        {"2020-01": -2.0 / 11, "2020-02": 1.6 / 7, "2020-04": 0.9 / 4}
    )

    go(admin, "Overview")
    expect(admin.get_by_role("row", name="Released 6")).to_be_visible()
    expect(admin.get_by_text("All the work is done.")).to_be_hidden()
    admin.get_by_role("link", name="Pay them").click()
    press(admin, "Make a batch")
    go(admin, "Overview")
    expect(admin.get_by_text("All the work is done.")).to_be_visible()
