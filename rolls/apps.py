from django.apps import AppConfig

from campaigns.apps import import_all


class RollsConfig(AppConfig):
    name = "rolls"

    def ready(self) -> None:
        import_all("rolls")
