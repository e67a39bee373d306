from django.urls import path

from campaigns.casebook import views
from campaigns.core.access.urls import under_a_page

urlpatterns = [
    *under_a_page(
        path("casebook", views.casebook), path("titles", views.titles), path("picture-<slug:key>", views.picture)
    ),
]
