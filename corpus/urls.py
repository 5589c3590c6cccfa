from django.urls import path

from corpus import api
from corpus.views import candidates, concepts, uploads
from studies.middleware import takes_corpus_uploads

study_patterns = [
    path("corpus/", uploads.corpus_page, name="corpus"),
    path("corpus/documents.svg", uploads.documents_chart, name="documents-chart"),
    path("corpus/phrases.svg", uploads.phrases_chart, name="phrases-chart"),
    path("corpus/uploads/", uploads.receive, name="receive-upload"),
    path("corpus/uploads/<int:pk>/", uploads.upload_page, name="upload"),
    path("corpus/uploads/<int:pk>/bad-rows.csv", uploads.download_rejects, name="rejects"),
    path("corpus/uploads/<int:pk>/remove/", uploads.remove, name="remove-upload"),
    path("concepts/", concepts.concept_list, name="concepts"),
    path("concepts/edit/", concepts.edit_concept, name="edit-concept"),
    path("concepts/concepts.csv", concepts.export_concepts, name="export-concepts"),
    path("candidates/", candidates.candidate_list, name="candidates"),
    path("candidates/extract/", candidates.extract, name="extract"),
    path("candidates/<int:pk>/", candidates.candidate_page, name="candidate"),
]
api_patterns = [
    path("uploads/", takes_corpus_uploads(api.UploadListView.as_view()), name="api-uploads"),
    path("uploads/<int:pk>/", api.UploadView.as_view(), name="api-upload"),
    path("uploads/<int:pk>/preview/", api.PreviewView.as_view(), name="api-preview"),
    path("uploads/<int:pk>/import/", api.ImportView.as_view(), name="api-import"),
    path("extraction/", api.ExtractionView.as_view(), name="api-extraction"),
]
