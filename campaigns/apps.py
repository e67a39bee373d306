from importlib import import_module
from pkgutil import iter_modules, walk_packages

from django.apps import AppConfig
from django.apps import apps as installed
from django.apps.registry import Apps
from django.db.models.signals import post_migrate
from django.utils.module_loading import import_string

# Every other folder of this app is a feature.
NOT_FEATURES = {"core", "management", "migrations", "models", "rules", "templatetags"}


def features() -> list[str]:
    folders = [module.name for module in iter_modules(import_module("campaigns").__path__) if module.ispkg]
    return [f"campaigns.{folder}" for folder in folders if folder not in NOT_FEATURES]


def import_all(package: str) -> None:
    """Actions, regions, kinds and games declare themselves when their modules are imported."""
    for module in walk_packages(import_module(package).__path__, f"{package}."):
        # Django imports each urls.py itself, once every app is ready.
        if not module.name.endswith(".urls"):
            import_module(module.name)


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        for feature in features():
            import_all(feature)
        post_migrate.connect(_index_older_campaigns, sender=self)


def _index_older_campaigns(apps: Apps = installed, **_: object) -> None:
    """This is not a migration, because it needs the current pieces and Markdown, which a migration must not import."""
    if any(field.name == "index_version" for model in apps.get_models() for field in model._meta.fields):
        import_string("campaigns.core.index.filing.file_older_campaigns")()
