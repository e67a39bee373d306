"""One hunter going out as JSON, and coming in through the preview."""

import pytest
from django.test import Client

from campaigns.core.rendering import pictures
from campaigns.core.state.pieces import Hunter
from campaigns.core.util import limits
from tests.support.cast import Cast, parse
from tests.transfer.files import (
    GAMES,
    complaint,
    confirm,
    everything_stored,
    foundry,
    send_hunter,
    with_numbers_as_strings,
)
from tests.transfer.play import upload


@pytest.fixture
def game():
    return "reckoning"


@pytest.fixture
def guest(cast):
    client = Client(HTTP_HOST="localhost")
    client.lobby = client.get(f"/join/{cast.campaign.invite}/").url
    return client


def gm_imports(gm, document):
    assert confirm(gm.client, gm.address, send_hunter(gm.client, gm.address, document)).url == gm.address
    return gm.cast.table.hunters[-1]


@pytest.mark.parametrize("game", GAMES)
def test_a_hunter_comes_into_another_campaign_with_all_but_their_seat(cast, player, game):
    player.do("picture", upload("red"))
    file = player.get("export-hunter").content
    assert player.hunter.seat.encode() not in file
    other = Cast(game, [])
    other.gm.do("retire", hunter=other.players[0].label, retired=1)
    hunter = gm_imports(other.gm, file)
    assert (hunter.name, hunter.sheet, hunter.seat) == (player.hunter.name, player.hunter.sheet, "")
    assert other.gm.get("export-hunter", hunter=hunter.key).content == file
    assert other.gm.get(f"picture-{hunter.picture}").getvalue().startswith(b"RIFF")


def test_a_hunter_is_exported_only_by_their_player_or_the_gm(gm, player, other_player, screen, stranger):
    people = (gm, player, other_player, screen, stranger)
    assert [one.get("export-hunter", hunter=player.label).status_code for one in people] == [200, 200, 403, 403, 404]


def test_the_gm_exports_a_retired_hunter(gm, player):
    gm.do("retire", hunter=player.label, retired=1)
    assert gm.get("export-hunter", hunter=player.label).json()["name"] == player.hunter.name


def test_the_gm_must_say_which_hunter_to_export(gm):
    assert gm.get("export-hunter").status_code == 404


def test_only_the_gm_or_someone_invited_may_import(cast, player, screen, stranger):
    assert [send_hunter(one.client, one.address, foundry()).status_code for one in (player, screen)] == [403, 403]
    lobby = f"/c/{cast.campaign.key}/"
    assert [send_hunter(one.client, lobby, foundry()).status_code for one in (stranger, screen, player)] == [
        404,
        404,
        200,
    ]


def test_nothing_is_made_until_the_questions_are_answered(guest):
    before = everything_stored()
    preview = send_hunter(guest, guest.lobby, foundry("before-5"))
    page = parse(preview.text)
    assert "Which Creed is “Inquisitivo”?" in page.text_content()
    assert not page.xpath("//main//input[@checked] | //form[@enctype]")
    assert "Pick a Drive" in complaint(confirm(guest, guest.lobby, preview, creed="Martial"))
    assert everything_stored() == before


def test_two_confirms_make_one_hunter(cast, guest):
    preview = send_hunter(guest, guest.lobby, foundry("before-5"))
    replies = [confirm(guest, guest.lobby, preview, creed="Martial", drive="Envy") for _ in range(2)]
    [hunter] = cast.table.hunters[4:]
    assert (hunter.sheet.creed, hunter.sheet.drive) == ("Martial", "Envy")
    assert [reply.url for reply in replies] == [f"/t/{hunter.seat}/{hunter.key}/"] * 2
    assert "Ambulances" in guest.get(replies[0].url).text


def test_a_preview_serves_only_its_own_campaign(gm):
    other = Cast("reckoning", []).gm
    reply = confirm(other.client, other.address, send_hunter(gm.client, gm.address, foundry()))
    assert (reply.status_code, "Choose the file again" in reply.text) == (409, True)


@pytest.mark.parametrize("game", ["darkreach"])
def test_a_hunter_of_the_other_game_is_told_so(gm):
    cause = complaint(send_hunter(gm.client, gm.address, foundry()))
    assert "is a hunter for Hunter: The Reckoning, but" in cause
    assert "plays Hunters of Darkreach" in cause


def test_a_full_roster_keeps_no_portrait(cast, gm, player, monkeypatch):
    player.do("picture", upload("red"))
    preview, before = send_hunter(gm.client, gm.address, player.get("export-hunter").content), everything_stored()
    monkeypatch.setattr(limits, "HUNTERS", len(cast.table.all(Hunter)))
    assert "at most 4 hunters" in confirm(gm.client, gm.address, preview).text
    assert everything_stored() == before
    assert pictures.path_of(cast.table.key, player.hunter.picture).exists()


@pytest.mark.parametrize("game", GAMES)
def test_a_loosely_written_file_reads_like_a_clean_one(gm, player):
    document = player.get("export-hunter").json()
    sheet = {name: value or None for name, value in document["sheet"].items()}
    sheet["skills"] = {name: rating for name, rating in sheet["skills"].items() if rating}
    document = with_numbers_as_strings(
        {"game": f" {document['game'].upper()}", "name": document["name"], "sheet": sheet}
    )
    assert gm_imports(gm, document).sheet == player.hunter.sheet


def test_a_null_that_has_no_default_is_refused(gm, player):
    document = player.get("export-hunter").json()
    document["sheet"]["health"]["sources"]["base"] = None
    assert "“health.sources.base” is “null”" in complaint(send_hunter(gm.client, gm.address, document))


def test_the_preview_lists_an_unknown_field_as_it_was_typed(gm, player):
    document = player.get("export-hunter").json()
    document["sheet"]["<i>mood</i>"] = "grim"
    main = parse(send_hunter(gm.client, gm.address, document).text).find(".//main")
    assert "The field “<i>mood</i>”" in main.text_content()


def test_a_name_stays_text_in_the_preview(gm, player):
    document = player.get("export-hunter").json() | {"name": "<b>Bo</b>"}
    assert parse(send_hunter(gm.client, gm.address, document).text).findtext(".//main/h1") == "<b>Bo</b>"


@pytest.mark.parametrize("game", ["darkreach"])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda file: file.update(version=9), "newer Darkreach"),
        (lambda file: file.update(portrait="data:image/webp;base64,AAAA"), "portrait: That file is not a JPEG"),
        (lambda file: file["sheet"]["skills"].update(Luck=2), "names “Luck”"),
        (lambda file: file["sheet"].update(bonus=99), "“bonus” is “99”"),
    ],
)
def test_a_wrong_hunter_file_is_refused_by_its_cause(gm, player, change, cause):
    document = player.get("export-hunter").json()
    change(document)
    assert cause in complaint(send_hunter(gm.client, gm.address, document))
