from django.urls import path

from analysis import views

study_patterns = [
    path("releases/<int:version>/pessimism/", views.chart_pessimism, name="chart-pessimism"),
    path("analyses/", views.analysis_list, name="analyses"),
    path("analyses/<int:pk>/", views.analysis_page, name="analysis"),
    path("analyses/<int:pk>/pessimism.svg", views.analysis_chart, name="analysis-chart"),
    path("analyses/<int:pk>/pessimism.csv", views.analysis_table, name="analysis-table"),
]
