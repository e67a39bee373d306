from importlib import import_module
from pkgutil import walk_packages

from django.apps import AppConfig
from django.apps import apps as installed
from django.apps.registry import Apps
from django.db.models.signals import post_migrate
from django.utils.module_loading import import_string


def import_all(package: str) -> None:
    """Actions, notices, operations and games register themselves when their modules are imported."""
    for module in walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        import_all("campaigns.actions")
        import_all("campaigns.games")
        post_migrate.connect(_index_older_campaigns, sender=self)


def _index_older_campaigns(apps: Apps = installed, **_: object) -> None:
    """Not a migration, because it needs today's pieces and Markdown, which a migration must not import."""
    if any(field.name == "index_version" for model in apps.get_models() for field in model._meta.fields):
        import_string("campaigns.casebook.filing.file_older_campaigns")()
