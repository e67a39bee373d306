"""Pictures."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from campaigns.core.state.pieces import Clue, Foe, Scene
from campaigns.core.util import limits
from tests.support.play import called, refusal, undoable


def photo():
    """As a phone held upright saves it: lying on its side, with a note that says so."""
    exif, saved = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Zoe at home"
    Image.new("RGB", (1024, 256), "teal").save(saved, "JPEG", exif=exif)
    return saved.getvalue()


def upload(content):
    return {"file": SimpleUploadedFile("photo.jpg", content)}


def new_portrait(player):
    player.do("picture", upload(photo()))
    return f"picture-{player.hunter.picture}"


def test_a_portrait_is_served_as_a_small_upright_webp(player, screen):
    with Image.open(io.BytesIO(screen.get(new_portrait(player)).getvalue())) as picture:
        assert (picture.format, picture.size) == ("WEBP", (128, 512))


def test_a_portrait_loses_its_hidden_data(player, screen):
    served = screen.get(new_portrait(player)).getvalue()
    with Image.open(io.BytesIO(served)) as picture:
        assert dict(picture.getexif()) == {}
    assert b"Zoe" not in served


def test_a_portrait_is_not_served_to_a_stranger(player, stranger):
    assert stranger.get(new_portrait(player)).status_code == 404


def test_a_removed_portrait_is_no_longer_served(player, screen):
    address = new_portrait(player)
    player.do("picture", remove=1)
    assert screen.get(address).status_code == 404


def test_a_new_portrait_can_be_undone(cast, player):
    with undoable(cast):
        new_portrait(player)


@pytest.mark.parametrize(
    ("kind", "name", "reveal"),
    [(Foe, "The Sexton", "reveal-foe"), (Scene, "Supper", "start-scene"), (Clue, "Eleven", "reveal-clue")],
)
def test_a_picture_is_served_only_to_those_who_may_see_its_subject(cast, gm, player, kind, name, reveal):
    about = {kind.kind: called(cast, kind, name).key}
    assert refusal(player, "picture", upload(photo()), **about)[0] == 403
    gm.do("picture", upload(photo()), **about)
    address = f"picture-{called(cast, kind, name).picture}"
    assert (gm.get(address).getvalue()[8:12], player.get(address).status_code) == (b"WEBP", 404)
    gm.do(reveal, revealed=1, **about)
    assert player.get(address).getvalue()[8:12] == b"WEBP"


def test_a_file_that_will_not_do_gets_its_cause_named(player, monkeypatch):
    assert "not a JPEG, PNG" in refusal(player, "picture", upload(b"<svg onload='x'/>"))[1]
    assert refusal(player, "picture", upload(photo()[:-900])) == (422, "That picture is damaged or cut short.")
    monkeypatch.setattr(limits, "PICTURE_BYTES", 2**20)
    assert refusal(player, "picture", upload(photo() + bytes(2**20))) == (422, "That file is larger than 1 MB.")
