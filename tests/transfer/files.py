"""Making, taking apart and sending the files of these tests."""

import io
import json
import zipfile
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns.models import Campaign, Effect, Entry, Seat, StoredPiece
from campaigns.transfer.exporting import write_archive
from tests.support.cast import Cast, Person, parse

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
GAMES = ("darkreach", "reckoning")


def foundry(shape="current"):
    return json.loads((FIXTURES / "foundry" / f"{shape}.json").read_bytes())


def stored_archive(game):
    return (FIXTURES / "version-1" / f"{game}.zip").read_bytes()


def encoded(document):
    return document if isinstance(document, bytes) else json.dumps(document).encode()


def exported(campaign_id):
    target = io.BytesIO()
    write_archive(campaign_id, target)
    return target.getvalue()


def members(archive):
    """Each member by name, with the JSON ones parsed."""
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        content = {name: opened.read(name) for name in opened.namelist()}
    return {name: json.loads(raw) if name.endswith(".json") else raw for name, raw in content.items()}


def zipped(content, compression=zipfile.ZIP_DEFLATED):
    target = io.BytesIO()
    with zipfile.ZipFile(target, "w", compression, compresslevel=1) as archive:
        for name, member in content.items():
            archive.writestr(name, encoded(member))
    return target.getvalue()


def with_numbers_as_strings(value):
    if isinstance(value, dict):
        return {key: with_numbers_as_strings(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [with_numbers_as_strings(inner) for inner in value]
    return str(value) if type(value) is int else value


def everything_stored():
    rows = [list(model.objects.order_by("id").values()) for model in (Campaign, Seat, StoredPiece)]
    return rows, Entry.objects.count(), Effect.objects.count(), sorted(Path(settings.PICTURES_DIR).rglob("*.*"))


def send_archive(archive, client=None, **fields):
    client = client or Client(HTTP_HOST="localhost")
    return client.post("/import/", {"file": SimpleUploadedFile("campaign.zip", archive), **fields})


def send_hunter(client, address, document):
    return client.post(f"{address}import-hunter", {"file": SimpleUploadedFile("hunter.json", encoded(document))})


def confirm(client, address, preview, **answers):
    assert preview.status_code == 200, complaint(preview)
    [token] = parse(preview.text).xpath("//input[@name='hunter']/@value")
    return client.post(f"{address}import-hunter", {"hunter": token, **answers})


def complaint(reply):
    return " ".join(parse(reply.text).xpath("//*[@role='alert']//text()"))


class Imported(Cast):
    """The cast of a campaign that came in through the import page. The GM stands in for its players."""

    def __init__(self, reply):
        assert reply.status_code == 302, complaint(reply)
        seat = Seat.objects.get(key=reply.url.split("/")[2])
        self.campaign_id, self.dice = seat.campaign_id, []
        self.gm = Person(self, seat.page, "gm", seat.link)
        self.players = [Person(self, f"{seat.page}{one.key}/", one.key, seat.link) for one in self.table.hunters]
        self.people = [self.gm, *self.players]
