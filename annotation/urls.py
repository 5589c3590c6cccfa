from django.urls import path

from annotation import api
from annotation.views import terms, work

study_patterns = [
    path("work/", work.my_work, name="my-work"),
    path("work/<stage:stage>/", work.work_page, name="work"),
    path("people/<slug:pseudonym>/reassign/", work.reassign, name="reassign"),
    path("cut/", terms.apply_cut, name="apply-cut"),
    path("terms/", terms.term_list, name="terms"),
    path("terms/<int:pk>/", terms.term_page, name="term"),
]
api_patterns = [path("work/<stage:stage>/", api.WorkView.as_view(), name="api-work")]
