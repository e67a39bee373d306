from django.urls import include, path

from darkreach_site import errors
from darkreach_site.health import healthz
from darkreach_site.lost_replies import lost_reply

urlpatterns = [
    path("", include("campaigns.urls")),
    path("", include("rolls.urls")),
    path("healthz", healthz, name="healthz"),
    path("lost-reply", lost_reply),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
