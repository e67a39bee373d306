"""A page's hash: its viewer's stamp, and a digest of the code that drew it."""

from functools import cache
from hashlib import blake2b
from pathlib import Path

from django.apps import apps
from django.conf import settings


@cache
def code_digest() -> str:
    """A digest of every module and template that is not Django's own, so that an upgrade redraws every open page."""
    folders = {Path(app.path) for app in apps.get_app_configs() if not app.name.startswith("django")}
    folders |= {Path(folder) for engine in settings.TEMPLATES for folder in engine["DIRS"]}  # type: ignore[attr-defined]
    digest = blake2b(digest_size=4)
    for file in sorted({file for folder in folders for kind in ("py", "html") for file in folder.rglob(f"*.{kind}")}):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def hash_of(stamp: str) -> str:
    return stamp + code_digest()
