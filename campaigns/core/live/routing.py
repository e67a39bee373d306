from typing import Any

from django.urls import path

from campaigns.core.live.consumer import TableConsumer

_consumer: Any = TableConsumer.as_asgi()

socket_routes: list[Any] = [
    path("ws/t/<slug:seat>/", _consumer),
    path("ws/t/<slug:seat>/overlay", _consumer, {"overlay": True}),
    path("ws/t/<slug:seat>/<slug:hunter>/", _consumer),
]
