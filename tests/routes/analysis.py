from analysis.jobs import start_pessimism
from tests.routes import ANALYSTS, get, page, post
from tests.team import run_jobs

ROUTES = {
    "chart-pessimism": post(ANALYSTS, version=1),
    "analyses": page(ANALYSTS),
    "analysis": page(ANALYSTS, pk="analysis"),
    "analysis-chart": get(ANALYSTS, pk="analysis"),
    "analysis-table": get(ANALYSTS, pk="analysis"),
}


def furnish(team):
    analysis = start_pessimism(team.researcher, team.study.releases.get(version=1).lexicon)
    run_jobs()
    return {"analysis": analysis.pk, "analysis job": analysis.job_id}
