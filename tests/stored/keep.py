"""Stores a data folder of the present version, in which every table has rows."""

import json
import random
from datetime import UTC, datetime
from decimal import Decimal
from importlib.metadata import version

from harness.services import Lexiwright
from tests.stored import FOLDER, PASSWORD, answer, signed_in

ROLES = ("admin", "author", "annotator", "researcher")
# These tell of the program or of the moment, and not of what is stored.
NOT_STORED = {
    "api",
    "api-schema",
    "api-analysis-kinds",
    "readiness",
    "liveness",
    "api-estimate",
    "api-plan",
    "api-progress",
    "api-backups",
}
ALWAYS_EMPTY = {"Group", "Session", "Attempt", "Process"}


def add_what_the_routes_lack(team):
    from annotation import consent
    from annotation.crowd import entry, identity
    from annotation.pay import ledger
    from annotation.quality import annotators
    from annotation.queue.answers import Action, Verb
    from annotation.queue.work import work
    from annotation.terms import striking, term_forms
    from annotation.terms.phrases import checking, editing
    from lexicon.releases import making

    for person in team.annotators[1:3]:
        consent.give_consent(person, 1)
    team.vote("brisk", ["yes", "no", "yes"])
    team.review("cut", ["keep", "flag"])
    team.amend(check_percent=30)
    team.add(*[f"spare{letter}" for letter in "abcdefghijklmnop"], screened=True)
    person = team.annotators[1]
    for _ in range(2):
        first, *cards = work(person, "rating").cards
        work(person, "rating", [Action(card["task"], card["turn"], value=0.3) for card in cards])
    team.act(person, "rating", first, Verb.REPORT, note="Unclear")
    editing.set_phrase(team.admin, team.term("spareb"), "Trade was [spareb]", rate_again=True)
    striking.strike(team.admin, team.term("sparec"), "A simulated reason")
    term_forms.change_forms(team.admin, team.term("weak"), add=["weakish"])
    team.add("steady", screened=True)
    checked = team.term("steady")
    version = checking.version_of(checked, None, [])
    checking.accept_phrase(team.authors[0], checked, version, "Trade was [steady]")
    checking.next_to_check(team.authors[1], 1, [])
    ledger.add_entry(team.admin, person, "bonus", Decimal("1.2345"), "Thanks")
    leaver = entry.enrol(team.study.crowd_links.get(), entry.Arrival("gone", ""), 1)
    identity.erase(team.admin, leaver.member)
    third = making.make_release(team.admin)
    making.publish(team.admin, third)
    making.withdraw(team.admin, third, "Simulated withdrawal")
    annotators.set_excluded(team.admin, team.annotators[9], True, "Simulated carelessness")
    team.expire_leases()


def stance_team():
    """Only a study of stance has pairs."""
    from analysis.word_lists import versions
    from annotation.terms.pairs import send_pairs
    from corpus.jobs.extracting import start_extraction
    from harness.team import Team, run_jobs
    from lexicon.releases import making
    from lexiwright.dimensions import STANCE
    from studies.setting_up import change_dimension

    team = Team("Stance")
    change_dimension(team.admin, STANCE)
    team.amend(ratings_per_term=2)
    team.import_documents([{"date": "2020-01-01", "text": "Inflation rose. Wages fell."}])
    start_extraction(team.admin)
    run_jobs()
    send_pairs(team.admin, 2)
    versions.current_version(team.study)
    team.add("accommodative", screened=True)
    team.rate("accommodative", [-0.6, -0.4])
    team.rate("Inflation rose", [0.6, 0.8])
    making.make_release(team.admin)
    run_jobs()
    team.expire_leases()
    return team


def keep(server):
    from django.apps import apps
    from django.contrib.sessions.models import Session
    from django_otp.oath import totp

    from annotation.queue.backlog import SettlingJob
    from corpus.jobs.extracting import start_extraction
    from harness.routes import all_routes, furnish
    from harness.team import Team
    from studies.accounts import two_step
    from studies.accounts import users as accounts
    from studies.jobs.control import start_job
    from studies.jobs.runner import run_next_step
    from studies.models import Invitation, Study, User

    team = Team()
    values = furnish(team)
    stance = stance_team()
    add_what_the_routes_lack(team)
    Study.objects.update(is_simulated=True)
    Invitation.objects.update(expires_at=datetime(2100, 1, 1, tzinfo=UTC))
    members = (team.admin, team.authors[0], team.annotators[0], team.researcher, stance.admin)
    *users, careful = (User.objects.get(pk=m.user_id) for m in (*members, team.authors[1]))
    for user in (*users, careful):
        user.set_password(PASSWORD)
        user.save()
    two_step.turn_on(careful, f"{totp(two_step.device_to_confirm(careful).bin_key):06}")
    job = start_extraction(team.admin)
    run_next_step()
    terms = list(team.study.terms.values_list("id", flat=True))
    team.study.backlog.create(terms=terms, deals=True, deals_afresh=False)
    settling = start_job(team.admin, SettlingJob, "Bring the terms up to date")

    emails = {role: user.email for role, user in zip((*ROLES, "stance"), users, strict=True)}
    token = accounts.create_token(team.annotators[2].user, "Stored")
    backup = FOLDER / f"{version('lexiwright')}.zip"
    Session.objects.all().delete()
    empty = {model.__name__ for model in apps.get_models() if not model.objects.exists()}
    assert empty <= ALWAYS_EMPTY, empty - ALWAYS_EMPTY
    server.run("backup", backup).check_returncode()

    sessions, asked = {role: signed_in(server, email) for role, email in emails.items()}, []
    for name, route in all_routes().items():
        role = next((role for role in ROLES if role in route.allowed), None)
        if route.method == "get" and role and name not in NOT_STORED | {"resume"}:
            asked.append((role, route.url(name, team, values)))
            is_furnished = values.keys() & set(route.arguments.values())
            if role == "admin" and route.in_study and not (route.is_page or is_furnished):
                asked.append(("stance", route.url(name, stance, values)))
    answers = [
        {"as": role, "path": path, "was": answer(server, sessions[role], path)}
        for role, path in asked
    ]
    record = {
        "emails": emails,
        "annotator_token": token,
        "two_step": {"email": careful.email, "key": careful.totpdevice_set.get().key},
        "unfinished_jobs": [job.pk, settling.pk],
        "private_link": all_routes()["resume"].url("resume", team, values),
        "answers": answers,
    }
    backup.with_suffix(".json").write_text(json.dumps(record, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    random.seed(1)
    with Lexiwright("serve", "--workers", "0", "--no-scheduler") as running:
        running.attach()
        keep(running)
