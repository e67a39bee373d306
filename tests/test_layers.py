"""The shape of the source, beyond the order that import-linter holds."""

import re
from importlib import import_module
from pathlib import Path

from campaigns.core.util.registry import StoredWord

ROOT = Path(__file__).resolve().parents[1]
GAMES = ("darkreach", "reckoning")


def words_declared_in(*packages):
    modules = [import_module(f"{package}.{part}") for package in packages for part in ("kinds", "topics")]
    return {one for module in modules for one in vars(module).values() if isinstance(one, StoredWord)}


def test_shared_code_names_no_games_key_kind_or_topic():
    own = words_declared_in(*(f"rolls.games.{game}" for game in GAMES)) - words_declared_in("campaigns.core.journal")
    assert {"intrusion", "hit"} <= own
    naming = re.compile(f"""["']({"|".join({*GAMES, *own})})["']""")
    sources = [path for package in ("campaigns", "rolls") for path in (ROOT / package).rglob("*.py")]
    shared = [path for path in sources if not {*GAMES} & {*path.relative_to(ROOT).parts}]
    assert [path for path in shared if naming.search(path.read_text())] == []
