from lexicon.releases import make_release
from tests.routes import ADMIN, TEAM, get, page

ROUTES = {
    "releases": page(TEAM),
    "new-release": page(ADMIN),
    "release": page(TEAM, version=1),
    "download-release": get(TEAM, version=1),
}


def furnish(team):
    make_release(team.admin, "<i>script</i>")
    return {}
