"""What any release stored opens whole, and its study can go on."""

import json
import zipfile
from contextlib import ExitStack

import pytest
import requests
from django_otp.oath import totp

from harness.services import Lexiwright, Postgres, wait_until
from tests.stored import FOLDER, answer, post, signed_in

API = "/api/v1/studies/study/"
# The program's own wording, which may change.
PROSE = {"advice", "step", "detail"}
# New rules of extraction rightly put an old extraction out of date.
UPGRADED = {f"{API}extraction/.json.is_outdated"}


def differences(was, now, place=""):
    """A later version may add keys, and nothing else."""
    if isinstance(was, dict) and isinstance(now, dict):
        if "frozen" in was and "frozen" in now:
            # It lists keys of the protocol, and so also those that were added.
            now = now | {"frozen": [key for key in now["frozen"] if key in was]}
        for key in sorted(was.keys() - PROSE):
            yield from differences(was[key], now.get(key, "missing"), f"{place}.{key}")
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        for number, pair in enumerate(zip(was, now, strict=True)):
            yield from differences(*pair, f"{place}[{number}]")
    elif place not in UPGRADED and now != (pytest.approx(was) if isinstance(was, float) else was):
        yield f"{place}: {was!r:.200} is now {now!r:.200}"


@pytest.fixture(
    params=["opened in place", pytest.param("restored to PostgreSQL", marks=pytest.mark.extended)]
)
def server(request, stored):
    with ExitStack() as stack:
        url = stack.enter_context(Postgres()).url if "PostgreSQL" in request.param else ""
        # The scheduler would clear away the uploads that have waited too long for a confirmation.
        serve = ("serve", "--workers", "0", "--no-scheduler")
        server = Lexiwright(*serve, DATABASE_URL=url, LEXIWRIGHT_API_RATE="99999")
        if url:
            server.run("restore", stored).check_returncode()
        else:
            with zipfile.ZipFile(stored) as archive:
                archive.extractall(server.environment["LEXIWRIGHT_HOME"])
        yield stack.enter_context(server)


@pytest.mark.parametrize("stored", sorted(FOLDER.glob("*.zip")), ids=lambda path: path.stem)
def test_a_stored_folder_answers_as_it_did_and_work_goes_on(stored, server):
    record = json.loads(stored.with_suffix(".json").read_text())
    sessions = {role: signed_in(server, email) for role, email in record["emails"].items()}
    changed = [
        difference
        for each in record["answers"]
        for difference in differences(
            each["was"], answer(server, sessions[each["as"]], each["path"]), each["path"]
        )
    ]
    assert len(record["answers"]) > 100
    assert not changed, "\n".join(changed)

    careful = signed_in(server, record["two_step"]["email"])
    assert answer(server, careful, "/api/v1/account/")["status"] == 401
    code = totp(bytes.fromhex(record["two_step"]["key"]), drift=1)
    post(careful, f"{server.url}/sign-in/code/", code=f"{code:06}")
    assert answer(server, careful, "/api/v1/account/")["status"] == 200

    script = requests.Session()
    script.trust_env = False
    assert "/s/study/" in script.get(server.url + record["private_link"]).url
    script.cookies.clear()
    script.headers["Authorization"] = f"Bearer {record['annotator_token']}"
    work = f"{server.url}{API}work/rating/"
    card = script.post(work, json={}).json()["cards"][0]
    action = {"task": card["task"], "turn": card["turn"], "value": 0.5}
    assert script.post(work, json={"actions": [action]}).json()["results"] == ["saved"]

    with Lexiwright("worker", "--workers", "1", **server.environment):

        def states():
            paths = (f"{API}jobs/{job}/" for job in record["unfinished_jobs"])
            return {answer(server, sessions["admin"], path)["json"]["state"] for path in paths}

        wait_until(lambda: not states() & {"queued", "running"})
        assert states() == {"done"}
