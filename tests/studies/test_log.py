"""Every entry of the log reads as a sentence."""

import ast
import json
import re
import sqlite3
import zipfile

import pytest
from lxml import html

from annotation.crowd import identity
from annotation.quality import annotators
from harness.source import source_files
from studies import people, protocol
from studies.log.sentences import ABOUT_ONESELF, SENTENCES
from studies.log.writing import Writer
from studies.models import AuditEntry, Member, User
from tests.stored import FOLDER

# The actions that the source puts together, by how it writes them.
COMPOSED = {
    "f'Removed {self.noun}'": ["Removed a series", "Removed labelled texts", "Removed predictions"],
    "f'Entered pay: {kind}'": ["Entered pay: bonus", "Entered pay: adjustment"],
    "Opened": [
        f"{verb} {stage}"
        for verb in ("Opened", "Paused")
        for stage in ("screening", "rating", "review")
    ],
}


def actions_in(node, scopes):
    """Follow an argument of `audit.record` to the texts that it can be."""
    function, module = scopes
    match node:
        case ast.Constant(value=action):
            return [action]
        case ast.IfExp():
            return actions_in(node.body, scopes) + actions_in(node.orelse, scopes)
        case ast.JoinedStr():
            return next(found for key, found in COMPOSED.items() if key in ast.unparse(node))
    assigned = [
        each.value
        for each in (*ast.walk(function), *module.body)
        if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == node.id
    ]
    passed = (
        call.args[[each.arg for each in function.args.args].index(node.id)]
        for call in ast.walk(module)
        if isinstance(call, ast.Call) and ast.unparse(call.func) == function.name
    )
    found = [action for value in assigned or passed for action in actions_in(value, scopes)]
    assert found, f"What can {node.id} be in {function.name}?"
    return found


def recorded():
    """Give each action that the source records, with the names of its details."""
    for path in source_files().values():
        if "audit.record(" not in (text := path.read_text()):
            continue
        module = ast.parse(text)
        for function in (each for each in ast.walk(module) if isinstance(each, ast.FunctionDef)):
            for call in ast.walk(function):
                if isinstance(call, ast.Call) and ast.unparse(call.func) == "audit.record":
                    for action in actions_in(call.args[1], (function, module)):
                        yield action, {keyword.arg for keyword in call.keywords}


def test_every_recorded_action_has_a_sentence_that_its_details_fill():
    found = list(recorded())
    assert len(found) > 90
    assert {action for action, _ in found} - SENTENCES.keys() == set(), "Add to sentences.py"
    assert ABOUT_ONESELF.keys() <= SENTENCES.keys()
    for action, details in found:
        needed = set(re.findall(r"{(\w+)", re.sub(r"\[.*?]", "", SENTENCES[action])))
        # None stands for details that are passed as a dictionary.
        assert None in details or needed <= details, action


def deed(action, **details):
    entry = AuditEntry(actor=Member(pseudonym="p-1"), action=action, details=details)
    return Writer("USD", {"p-2": "Jo"}).deed(entry)


@pytest.mark.parametrize("stored", sorted(FOLDER.glob("*.zip")), ids=lambda path: path.stem)
def test_what_a_release_stored_has_its_sentences(stored, tmp_path):
    with zipfile.ZipFile(stored) as archive:
        name = next(name for name in archive.namelist() if ".sqlite" in name)
        database = sqlite3.connect(archive.extract(name, tmp_path))
    rows = database.execute("SELECT action, details FROM studies_auditentry").fetchall()
    database.close()
    assert len(rows) > 30
    for action, details in rows:
        assert action in SENTENCES
        assert not re.search(r"None|True|False|[{}]", deed(action, **json.loads(details)))


def test_details_are_worded_and_what_users_typed_stays_as_typed():
    assert deed("Sent words to screening", added=1) == "sent 1 word to screening."
    assert deed("Set roles", person="p-2", roles=[]) == "removed Jo from the study."
    became = deed("Set roles", person="p-1", roles=["admin", "researcher"])
    assert became == "became an admin and a researcher."
    assert deed("Entered pay: adjustment", person="p-2", amount="-1.5") == (
        "adjusted the pay of Jo by −1.50\u00a0USD."
    )
    assert deed("Struck out a term", term="{term} [a]", reason="Why?") == (
        "struck out “{term} [a]”. Reason: “Why?”"
    )
    assert deed("Imported ratings", counted=1200, surplus=0, known=3, raters=1) == (
        "imported the ratings of 1 rater: 1,200 counted, 3 imported before."
    )


def sentences(team):
    page = html.fromstring(team.client(team.admin).get(team.url("log")).text)
    return [line.text_content() for line in page.xpath("//ul[contains(@class, 'log')]/li/p[1]")]


def test_the_page_names_people_until_they_are_erased_and_the_api_never_does(team):
    person, namesake = team.annotators[:2]
    User.objects.filter(pk=person.user_id).update(name="Jo Soap")
    team.add("weak", screened=True)
    team.rate("weak", [-0.7])
    annotators.set_excluded(team.admin, person, True, "Too fast")
    protocol.edit_protocol(team.admin, {"quota": 5, "review_instructions": "Look twice."})
    assert sentences(team)[:2] == [
        "Ada Admin edited the protocol: “Most ratings by one person” went from nothing to 5; "
        "“Review instructions” was rewritten.",
        "Ada Admin excluded Jo Soap, with 1 rating. Reason: “Too fast”.",
    ]
    client = team.client(team.admin)
    assert "Look twice." in client.get(team.url("log")).text
    assert (
        client.get(team.url("api-log"))
        .json()["results"][1]["sentence"]
        .startswith(f"{team.admin.pseudonym} excluded {person.pseudonym}, with 1 rating.")
    )

    User.objects.filter(pk=namesake.user_id).update(name="Jo Soap")
    assert f"excluded Jo Soap ({person.pseudonym})," in sentences(team)[1]
    User.objects.filter(pk=namesake.user_id).update(name="Al Other")
    identity.erase(team.admin, person)
    assert sentences(team)[0] == f"Ada Admin erased the identity of {person.pseudonym}."
    assert "Soap" not in client.get(team.url("log")).text


def test_remove_takes_a_persons_roles_but_not_the_last_admins(team):
    client, author = team.client(team.admin), team.authors[0]

    def remove(person):
        return client.post(team.url("roles", person.pseudonym), {"remove": ""}, follow=True).text

    assert f'aria-label="Remove {author}"' in client.get(team.url("people")).text
    after = remove(author)
    assert f"{author} is removed." in after
    assert f'aria-label="Remove {author}"' not in after
    assert f'aria-label="Edit {author}"' in after
    assert sentences(team)[0] == f"Ada Admin removed {author} from the study."
    assert "had already left" in remove(author)
    assert "A study needs an admin" in remove(team.admin)


def test_an_account_that_accepts_an_invitation_is_shown_only_the_button(team):
    user = team.authors[0].user
    people.set_roles(team.admin, team.authors[0], [])
    secret = people.invite(team.admin, [user.email], ["author"])[user.email]
    page = html.fromstring(team.client(team.authors[0]).get(f"/join/{secret}/").text)
    assert page.xpath("//main//form")[0].text_content().strip() == "Join the study"
