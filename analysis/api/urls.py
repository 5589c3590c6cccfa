from django.urls import path

from analysis.api import analyses, series, words

api_patterns = [
    path("analyses/", analyses.AnalysisListView.as_view(), name="api-analyses"),
    path("analyses/kinds/", analyses.KindListView.as_view(), name="api-analysis-kinds"),
    path("analyses/<int:pk>/", analyses.AnalysisView.as_view(), name="api-analysis"),
    path("analyses/<int:pk>/again/", analyses.AgainView.as_view(), name="api-analysis-again"),
    path("analyses/<int:pk>/point/", analyses.PointView.as_view(), name="api-analysis-point"),
    path(
        "analyses/<int:pk>/files/<str:name>", analyses.FileView.as_view(), name="api-analysis-file"
    ),
    path("series/", series.SeriesListView.as_view(), name="api-series-list"),
    path("series/derive/", series.DeriveView.as_view(), name="api-derive-series"),
    path("series/<int:pk>/", series.SeriesView.as_view(), name="api-series"),
    path("series/<int:pk>/values.csv", series.ValuesView.as_view(), name="api-series-values"),
    path("score/", words.ScoreView.as_view(), name="api-score"),
    path(
        "lexicons/<int:pk>/missing-words/",
        words.MissingWordsView.as_view(),
        name="api-missing-words",
    ),
]
