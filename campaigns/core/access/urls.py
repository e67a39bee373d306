"""The addresses that stand under another."""

from django.urls import URLPattern, URLResolver, include, path


def under_a_page(*patterns: URLPattern) -> list[URLResolver]:
    """Under a GM's, a player's or the screen's page. All are at one depth, so relative addresses fit each."""
    return [path(page, include(list(patterns))) for page in ("t/<slug:seat>/<slug:hunter>/", "t/<slug:seat>/")]


def at_the_door(*patterns: URLPattern) -> list[URLResolver]:
    """Under the invite's own address, and under one without a secret for those who have a seat."""
    return [
        path(door, include(list(patterns))) for door in ("join/<slug:secret>/<slug:campaign>/", "c/<slug:campaign>/")
    ]
