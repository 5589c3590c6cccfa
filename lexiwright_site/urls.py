from django.urls import URLPattern, URLResolver, include, path

from analysis import urls as analysis
from analysis.rounds import urls as rounds
from analysis.sharing import urls as sharing
from analysis.standing import urls as standing
from annotation import urls as annotation
from annotation.api.work import WorkView
from corpus import urls as corpus
from lexicon import urls as lexicon
from lexiwright_site import api, health, views
from lexiwright_site.backups.api import BackupsView
from lexiwright_site.backups.views import backups
from lexiwright_site.demo import sign_in
from lexiwright_site.manual import views as manual
from studies import urls as studies

study_patterns: list[URLPattern | URLResolver] = [
    path("", views.landing, name="study"),
    *studies.study_patterns,
    *corpus.study_patterns,
    *annotation.study_patterns,
    *lexicon.study_patterns,
    *analysis.study_patterns,
    *rounds.study_patterns,
    *standing.study_patterns,
    *sharing.study_patterns,
]
api_patterns: list[URLPattern | URLResolver] = [
    path("overview/", api.OverviewView.as_view(), name="api-overview"),
    *studies.api_patterns,
    *corpus.api_patterns,
    *annotation.api_patterns,
    *lexicon.api_patterns,
    *analysis.api_patterns,
    *rounds.api_patterns,
    *standing.api_patterns,
    *sharing.api_patterns,
]

urlpatterns = [
    # Django tries the routes in order, and every rating takes this one.
    path("api/v1/studies/<slug:slug>/work/<stage:stage>/", WorkView.as_view(), name="api-work"),
    *studies.site_patterns,
    *annotation.site_patterns,
    *lexicon.site_patterns,
    *sharing.site_patterns,
    path("backups/", backups, name="backups"),
    path("api/v1/backups/", BackupsView.as_view(), name="api-backups"),
    path("manual/", manual.front, name="manual"),
    path("manual/<path:name>", manual.show, name="manual-page"),
    path("healthz", health.readiness, name="readiness"),
    path("livez", health.liveness, name="liveness"),
    path("demo/<str:token>/", sign_in.enter, name="demo-sign-in"),
    path("s/<slug:slug>/", include(study_patterns)),
    path("api/v1/studies/<slug:slug>/", include(api_patterns)),
]
handler500 = views.server_error
