"""All that a8202cd offered to programs is still there. Never remake names.json, and never edit candle.py."""

import io
import json
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest
from django.template import Context, Engine

from campaigns.live.transaction import changing
from campaigns.seam.game import register_game
from campaigns.state.pieces import Piece
from campaigns.state.sight import Sight
from campaigns.state.viewers import SCREEN
from campaigns.transfer.importing import read_archive
from tests.released import listing
from tests.released.candle import Candle
from tests.transfer.files import exported

ROOT = Path(__file__).resolve().parents[2]
RELEASED = json.loads(Path(__file__).with_name("names.json").read_text())


def accepts(now, then):
    """Whether every call that fitted the old arguments fits the new ones."""
    placed_now, placed_then = ([one.rstrip("=") for one in listed if one[0] != "*"] for listed in (now, then))
    named_now, named_then = ({one.strip("*") for one in listed if "..." not in one} for listed in (now, then))
    return (
        placed_now[: len(placed_then)] == placed_then
        and all(one in now for one in then if "..." in one)
        and all({one, f"{one}="} & named_now for one in named_then)
        and all(one.endswith("=") or one in named_then for one in named_now)
    )


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        (["a", "b=", "*c="], True),
        (["a=", "b=", "c=", "d="], True),
        (["b=", "a", "*c="], False),
        (["a", "b", "*c="], False),
        (["a", "b="], False),
        (["a", "b=", "*c=", "*d"], False),
    ],
)
def test_arguments_may_only_be_added_with_a_default(now, fits):
    assert accepts(now, ["a", "b=", "*c="]) == fits


def _is_kept(module, name, arguments):
    *path, last = name.split(".")
    owner = reduce(lambda one, step: getattr(one, step, None), path, module)
    if arguments is None:
        return hasattr(owner, last) or last in getattr(owner, "model_fields", ())
    return hasattr(owner, last) and accepts(listing.arguments_of(getattr(owner, last)), arguments)


def test_every_module_class_function_and_argument_is_kept():
    names = [(path, *one) for path, names in RELEASED["modules"].items() for one in names.items()]
    assert len(names) > 1000
    assert [f"{path}.{name}" for path, name, then in names if not _is_kept(import_module(path), name, then)] == []


def test_every_route_action_and_flag_is_kept():
    assert [route for route in RELEASED["routes"] if route not in listing.routes()] == []
    for game, actions in listing.actions().items():
        assert RELEASED["actions"][game].items() <= actions.items()
    for command, flags in RELEASED["flags"].items():
        assert set(flags) <= set(listing.flags()[command])


def test_replacing_the_die_by_its_released_path_scripts_a_roll(player, monkeypatch):
    monkeypatch.setattr("campaigns.dice.d10", lambda: 7)
    assert set(player.roll().data["roll"]["throw"]["faces"]) == {7}


def test_a_star_import_brings_the_names_that_have_moved_too():
    names = {}
    exec("from campaigns.pieces import *", names)
    assert names.keys() >= {"Hunter", "Prompt", "GM_ONLY"}


def test_an_old_path_is_the_same_module_and_loads_no_more_than_it_needs():
    program = """
import sys, campaigns
assert campaigns.limits is sys.modules["campaigns.basics.limits"]
from campaigns.dice import d10
import campaigns.dice, campaigns.throws.dice
assert campaigns.dice is campaigns.throws.dice and campaigns.dice.__spec__.name == "campaigns.throws.dice"
assert not hasattr(campaigns, "nothing") and "django.db" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_tag_libraries_still_load():
    text = "{% load table reckoning drawings %}{% mini_clock 3 %}{% desperation_reasons %}"
    assert "Quarry escaped" in Engine.get_default().from_string(text).render(Context())


class TestAGameWithAPieceOfItsOwn:
    """The first release had no `@piece_kind`, so such a game added to its `piece_types`."""

    class Wick(Piece):
        kind = "wick"

    @pytest.fixture
    def game(self, declaring):
        candle = Candle()
        candle.piece_types["wick"] = self.Wick
        register_game(candle)
        return candle.key

    def test_it_is_shown_exported_and_imported(self, cast):
        wick = self.Wick()
        with changing(cast.table, "gm") as change:
            change.put(wick)
        assert Sight(cast.table, SCREEN).of(wick) == wick
        assert read_archive(io.BytesIO(exported(cast.campaign_id))).pieces[wick.key] == wick
