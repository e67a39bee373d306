from django.urls import path

from campaigns.play import safety_views

urlpatterns = [
    path("c/<slug:campaign>/x-card", safety_views.x_card, name="x-card"),
    path("c/<slug:campaign>/lines", safety_views.add_limit, name="add-limit"),
]
