from annotation.models import PayEntry


def test_a_second_click_on_a_slow_form_does_not_pay_twice(live_team, visit):
    live_team.ready(firm=0.4)
    page = visit(live_team.admin, "annotator", live_team.annotators[0].pseudonym)
    form = page.locator("form", has=page.locator("[name=pay]"))
    form.locator("[name=amount]").fill("5")
    form.locator("[name=note]").fill("Thanks")
    with page.expect_navigation():
        sent = form.evaluate("""form => {
            const sent = [];
            addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
            form.elements.pay.click();
            form.elements.pay.click();
            return sent;
        }""")
    assert sent == [True, False]
    assert PayEntry.objects.filter(kind="bonus").count() == 1
