"""Whoever takes a hunter reads their secrets, so after an import the GM says who takes one that has had a player."""

import io
from pathlib import Path

import pytest
from django.test import Client

from campaigns.core.state.cache import table_of
from campaigns.core.state.pieces import KEPT
from campaigns.transfer.importing import read_archive, store_campaign
from tests.transfer.files import exported

OLD_EXPORTS = [file for number in (1, 2) for file in Path(__file__).parents[1].glob(f"fixtures/version-{number}/*.zip")]


def imported(archive):
    return store_campaign(read_archive(io.BytesIO(archive))).campaign


def is_taken_by_a_stranger(campaign, hunter_key):
    stranger = Client(HTTP_HOST="localhost")
    stranger.get(f"/join/{campaign.invite}/")
    return stranger.post(f"/c/{campaign.key}/take", {"hunter": hunter_key}).status_code == 302


def test_a_hunter_with_a_player_is_not_free_to_take(gm, player):
    assert not is_taken_by_a_stranger(imported(exported(gm.cast.campaign_id)), player.label)


def test_a_hunter_who_has_lost_their_player_is_not_free_to_take(gm, player):
    player.roll()
    gm.do("hand-over", {"seat": ""}, hunter=player.label)
    assert not is_taken_by_a_stranger(imported(exported(gm.cast.campaign_id)), player.label)


def test_a_hunter_whom_nobody_has_played_is_free_to_take(gm, player):
    gm.do("hand-over", {"seat": ""}, hunter=player.label)
    assert is_taken_by_a_stranger(imported(exported(gm.cast.campaign_id)), player.label)


def test_a_hunter_is_still_kept_after_a_second_export(gm, player):
    first = imported(exported(gm.cast.campaign_id))
    assert not is_taken_by_a_stranger(imported(exported(first.pk)), player.label)


@pytest.mark.parametrize("path", OLD_EXPORTS, ids=lambda path: f"{path.parent.name} {path.name}")
def test_no_hunter_of_an_export_that_does_not_say_is_free(cast, path):
    assert {hunter.seat for hunter in table_of(imported(path.read_bytes())).hunters} == {KEPT}
