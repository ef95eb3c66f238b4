from django.urls import include, path

from questions.editor import views as editor
from questions.exchange.views import exporting, importing
from questions.ratings.views import rating, rounds
from questions.vetting.views import deciding, listing, question, queue

app_name = "questions"

urlpatterns = [
    path("", listing.bank, name="bank"),
    path("about/", listing.about_entity, name="about_entity"),
    path("export/", exporting.export, name="export"),
    path("import/", importing.upload, name="import"),
    path("import/<int:upload_id>/", importing.preview, name="preview_import"),
    path("vet/", queue.vet, name="vet"),
    path("write/", editor.write, name="write"),
    path("preview/", editor.preview, name="preview"),
    path("pictures/", editor.upload_picture, name="upload_picture"),
    path("rounds/", rounds.rounds, name="rounds"),
    path("rounds/new/", rounds.new_round, name="new_round"),
    path("rounds/import/", rounds.import_table, name="import_ratings"),
    path("rounds/<int:round_id>/", rounds.one_round, name="round"),
    path("rate/", rating.invitations, name="rate"),
    path("rate/<int:round_id>/", rating.rate, name="rate_round"),
    path("<int:question_id>/", question.question, name="question"),
    path("<int:question_id>/edit/", editor.edit, name="edit"),
    path("<int:question_id>/swaps/", deciding.swaps, name="swaps"),
    path("<int:question_id>/alike/", deciding.alike, name="alike"),
    path("assistant/", include("questions.assistant.urls")),
    path("", include("questions.authoring.urls")),
]
