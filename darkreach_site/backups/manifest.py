"""The file in a backup that describes its contents."""

from zipfile import ZipFile

from pydantic import BaseModel

MANIFEST = "darkreach-backup.json"
VERSION = 1


class Manifest(BaseModel):
    version: int
    # These have defaults, so that a newer version's backup that lacks them is called newer, and not damaged.
    database: str = ""
    migrations: list[str] = []
    pictures: list[str] = []
    # In an automatic backup, the keys of the campaigns that have been played.
    campaigns: list[str] = []

    @classmethod
    def of(cls, archive: ZipFile) -> "Manifest":
        return cls.model_validate_json(archive.read(MANIFEST))
