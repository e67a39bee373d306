"""The file in a backup that says what the others are."""

from zipfile import ZipFile

from pydantic import BaseModel

MANIFEST = "darkreach-backup.json"
VERSION = 1


class Manifest(BaseModel):
    version: int
    # A newer version may drop these, and must still be told apart from a damaged file.
    database: str = ""
    migrations: list[str] = []
    pictures: list[str] = []
    # In an automatic backup, the keys of those that have been played.
    campaigns: list[str] = []

    @classmethod
    def of(cls, archive: ZipFile) -> "Manifest":
        return cls.model_validate_json(archive.read(MANIFEST))
