"""Every page meets WCAG 2.2 AA as far as axe can tell, and fits a phone."""

from axe_playwright_python.sync_playwright import Axe

from tests.routes import all_routes, furnish

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
PHONE = {"width": 360, "height": 740}


def faults_of(page):
    violations = Axe().run(page, options=WCAG).response["violations"]
    faults = [f"{each['id']}: {each['nodes'][0]['html'][:120]}" for each in violations]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        faults.append("wider than the screen")
    return faults


def test_every_page_is_accessible_on_a_phone(live_team, visit):
    team, values = live_team, furnish(live_team)
    members = {"admin": team.admin, "author": team.authors[0], "annotator": team.annotators[0]}
    pages = {role: visit(member, "study", viewport=PHONE) for role, member in members.items()}
    found = {}
    for name, route in all_routes().items():
        if route.is_page:
            page = next(page for role, page in pages.items() if role in route.allowed)
            assert page.goto(route.url(name, team, values)).ok, name
            if page.locator("#work").count():
                page.wait_for_selector("#stage")
            if faults := faults_of(page):
                found[name] = faults
    assert found == {}
