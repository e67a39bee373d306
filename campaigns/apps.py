from importlib import import_module
from pkgutil import walk_packages

from django.apps import AppConfig


def import_all(package: str) -> None:
    """Actions, notices, operations and games register themselves when their modules are imported."""
    for module in walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        import_all("campaigns.actions")
        import_all("campaigns.games")
