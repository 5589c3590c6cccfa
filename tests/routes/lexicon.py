from lexicon.lexicons import store_lexicon
from lexicon.methods.entries import entry_frame
from lexicon.releases import make_release
from tests.routes import ADMIN, TEAM, get, page

ROUTES = {
    "lexicon": page(TEAM, pk="imported"),
    "releases": page(TEAM),
    "new-release": page(ADMIN),
    "release": page(TEAM, version=1),
    "download-release": get(TEAM, version=1),
}


def furnish(team):
    make_release(team.admin, "<i>script</i>")
    entries = entry_frame([("<i>script</i>", 1, ["<i>script</i>"], []), ("weak", -1, [], [])])
    return {"imported": store_lexicon(team.admin, "<i>script</i>", entries, {}).pk}
