import pytest

from lexicon.releases import make_release
from studies.models import Stage
from tests.team import DISPUTED

DECLINE = [-0.9, -0.7, -0.6, -0.5, -0.5, -0.4, -0.4, -0.3, -0.2, 0]


@pytest.fixture
def rated(team):
    """Five terms are ready; one each is removed, screened out, and unfinished."""
    team.add("decline", "table")
    team.vote("decline", ["yes", "no", "yes"])
    team.vote("table", ["no"] * 3)
    team.rate("decline", DECLINE)
    team.ready(**{"=cmd": -0.1, "no": -0.2, "null": 0, "pick up": 0.5})
    team.add("cut", screened=True)
    team.rate("cut", DISPUTED)
    team.answer(team.authors[0], Stage.REVIEW, "cut", "flag", note="=Depends, as Ada says")
    team.add("slow", screened=True)
    team.rate("slow", [-0.3] * 4)
    return team


@pytest.fixture
def release(rated):
    return make_release(rated.admin, "First.")


@pytest.fixture
def fetch(rated):
    client = rated.client(rated.researcher)
    return lambda name, version=1: client.get(rated.url("release-file", version, name))
