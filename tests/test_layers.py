"""The shape of the source, beyond the order that import-linter holds."""

import re
from importlib import import_module
from pathlib import Path

import grimp

from campaigns.basics.registry import StoredWord

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("campaigns", "rolls", "darkreach_site")


def sources(*folders, pattern="*.py"):
    return [path for folder in folders for path in (ROOT / folder).rglob(pattern)]


def test_at_most_six_modules_lie_loose():
    assert len(list((ROOT / "campaigns").glob("*.py"))) <= 6


def test_no_circle_of_imports_has_more_than_three_files_even_counting_those_for_types():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    circles = {one: graph.find_upstream_modules(one) & graph.find_downstream_modules(one) for one in graph.modules}
    assert circles["campaigns.live.hub"] == {"campaigns.live.consumer"}
    assert {one: others for one, others in circles.items() if len(others) > 2} == {}


def test_each_package_says_in_two_lines_what_it_holds_and_may_import():
    for path in sources(*PACKAGES, pattern="__init__.py"):
        _, imports = import_module(".".join(path.parent.relative_to(ROOT).parts)).__doc__.splitlines()
        assert "import" in imports, path


def test_shared_code_names_no_games_key_kind_or_topic():
    games = ("darkreach", "reckoning")
    declared = [vars(import_module(f"campaigns.games.{game}.{part}")) for game in games for part in ("kinds", "topics")]
    shared = [vars(import_module(f"campaigns.journal.{part}")) for part in ("kinds", "topics")]
    own, common = (
        {one for names in group for one in names.values() if isinstance(one, StoredWord)}
        for group in (declared, shared)
    )
    naming = re.compile(f"""["']({"|".join({*games, *(own - common)})})["']""")
    assert {"intrusion", "hit"} <= own - common
    files = [path for path in sources("campaigns", "rolls") if not {*games} & {*path.relative_to(ROOT).parts}]
    assert [path for path in files if naming.search(path.read_text())] == []
