from django.urls import path

from campaigns.setup import hosting

urlpatterns = [
    path("host/<slug:secret>/", hosting.open_hosts_link, name="host"),
]
