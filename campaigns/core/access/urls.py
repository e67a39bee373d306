"""Helpers that put a feature's URL patterns under a seat's page or under an invite."""

from django.urls import URLPattern, URLResolver, include, path


def under_a_page(*patterns: URLPattern) -> list[URLResolver]:
    """Serves the patterns under the GM's, each player's and the screen's page, so a relative address works on all."""
    return [path(page, include(list(patterns))) for page in ("t/<slug:seat>/<slug:hunter>/", "t/<slug:seat>/")]


def at_the_door(*patterns: URLPattern) -> list[URLResolver]:
    """Serves the patterns under the invite's address, and under one with no secret for those who have a seat."""
    return [
        path(door, include(list(patterns))) for door in ("join/<slug:secret>/<slug:campaign>/", "c/<slug:campaign>/")
    ]
