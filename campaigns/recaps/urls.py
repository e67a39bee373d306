from django.urls import path

from campaigns.core.access.urls import under_a_page
from campaigns.recaps import views

urlpatterns = [
    *under_a_page(path("recap", views.recap)),
]
