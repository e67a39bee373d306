from django.urls import path

from campaigns.core.access.urls import at_the_door, under_a_page
from campaigns.transfer import take_home, views
from campaigns.transfer.notes import views as notes

urlpatterns = [
    *under_a_page(
        path("take-home", take_home.take_home),
        path("export", views.export_campaign),
        path("export-hunter", views.export_hunter),
        path("import-hunter", views.import_free_hunter),
        path("export-notes", notes.export_notes),
        path("import-notes", notes.import_notes_page),
    ),
    *at_the_door(path("import-hunter", views.import_own_hunter)),
    path("import/", views.import_campaign, name="import-campaign"),
    path("import", views.import_campaign),
]
