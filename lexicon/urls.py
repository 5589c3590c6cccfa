from django.urls import path

from lexicon import views

study_patterns = [
    path("lexicons/<int:pk>/", views.lexicon_page, name="lexicon"),
    path("releases/", views.release_list, name="releases"),
    path("releases/new/", views.new_release, name="new-release"),
    path("releases/<int:version>/", views.release_page, name="release"),
    path("releases/<int:version>/lexicon.csv", views.download_release, name="download-release"),
]
