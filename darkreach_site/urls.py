from django.urls import include, path

from darkreach_site import errors
from darkreach_site.health import healthz

urlpatterns = [
    path("", include("campaigns.urls")),
    path("healthz", healthz, name="healthz"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
