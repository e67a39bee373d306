from django.urls import path

from campaigns.core.access.urls import under_a_page
from rolls import rules_page

urlpatterns = [
    *under_a_page(path("rules", rules_page.rules_at_the_table)),
    path("rules/<slug:game>/", rules_page.rules_page, name="rules"),
]
