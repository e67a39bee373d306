"""Every action's one address, and those that each feature has in its own `urls.py`."""

from importlib.util import find_spec

from django.urls import include, path

from campaigns.apps import features
from campaigns.core.access.urls import under_a_page
from campaigns.core.actions.view import act

urlpatterns = [
    *under_a_page(path("do-<slug:name>", act)),
    *(path("", include(f"{feature}.urls")) for feature in features() if find_spec(f"{feature}.urls")),
]
