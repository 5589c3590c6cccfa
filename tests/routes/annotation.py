from annotation.terms import apply_cut
from tests.routes import ADMIN, EDITORS, page, post
from tests.team import DISPUTED

ROUTES = {
    "my-work": page({"author"}),
    "work screening": page({"author"}, stage="screening"),
    "work rating": page({"annotator"}, stage="rating"),
    "work review": page({"author"}, stage="review"),
    "api-work screening": post({"author"}, stage="screening"),
    "api-work rating": post({"annotator"}, stage="rating"),
    "api-work review": post({"author"}, stage="review"),
    "reassign": post(ADMIN, pseudonym="an annotator"),
    "apply-cut": post(ADMIN),
    "terms": page(EDITORS),
    "term": page(EDITORS, pk="term"),
}


def furnish(team):
    team.ready(weak=-0.5, firm=0.4, **{"<i>script</i>": 0.1})
    team.add("cut", screened=True)
    team.rate("cut", DISPUTED)
    apply_cut(team.admin, 1)
    return {"term": team.term("weak").pk}
