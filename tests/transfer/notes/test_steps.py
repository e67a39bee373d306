"""An import is stored in short steps, and is still one thing to undo."""

import io
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.core.util.refusals import Refusal
from campaigns.play import undoing
from campaigns.transfer.notes import storing
from campaigns.transfer.notes.choices import Choices
from campaigns.transfer.notes.files import from_zip
from tests.support.book import page_view, read
from tests.support.play import state
from tests.transfer.files import Imported, exported, send_archive
from tests.transfer.notes.folders import Empty, bring, last_import, taken_out, titled, zip_of

MANY = {f"Note {number}.md": f"[[Note {number + 1}]]" for number in range(storing.STEP_WORK + 1)}
CHANGED = {path: f"{text} Changed." for path, text in MANY.items()}


class Killed(Exception):
    pass


def kill():
    raise Killed


def import_while(cast, files, meanwhile):
    """It happens once, after the first step."""
    waiting = [meanwhile]

    def progress(step, done, total):
        if step == "Writing the pages" and done and waiting:
            waiting.pop()()

    return storing.import_notes(cast.campaign_id, from_zip(io.BytesIO(zip_of(files))), Choices(), progress)


def test_play_goes_on_during_an_import(cast, player):
    rolls = []
    import_while(cast, MANY, lambda: rolls.append(player.roll()))
    assert last_import(cast).pk < rolls[0].pk < cast.entries.last().pk


def test_no_step_grows_with_the_number_of_notes(cast, monkeypatch):
    counts, changing = [], storing.changing

    @contextmanager
    def counted(*arguments):
        with CaptureQueriesContext(connection) as queries, changing(*arguments) as change:
            yield change
        counts.append(len(queries))

    def longest_step(times):
        counts.clear()
        bring(cast, {f"{times} {number} {path}": "x" for number in range(times) for path in MANY}, f"Vault {times}/")
        return max(counts)

    monkeypatch.setattr(storing, "changing", counted)
    assert longest_step(1) >= longest_step(3)


def test_the_changes_have_one_card_for_it(cast, gm):
    bring(cast, MANY)
    assert len(page_view(gm, view="changes").xpath(".//*[@data-kind='import']")) == 1


@pytest.mark.parametrize("earlier", [{}, MANY], ids=["new", "changed"])
def test_one_undo_takes_back_every_step(cast, gm, earlier):
    bring(cast, earlier | {"Other.md": "x"})
    before = state(cast)
    bring(cast, CHANGED)
    gm.do("undo", entry=last_import(cast).key)
    assert state(cast) == before


def test_one_restore_brings_back_every_step(cast, gm):
    bring(cast, MANY)
    after = state(cast)
    for action in ("undo", "restore"):
        gm.do(action, entry=last_import(cast).key)
    assert state(cast) == after


def test_an_undo_takes_one_change_for_each_step(cast, gm):
    start = cast.campaign.revision
    bring(cast, MANY)
    steps = cast.campaign.revision - start
    gm.do("undo", entry=last_import(cast).key)
    assert (steps, cast.campaign.revision - start) == (3, 6)


def test_an_undo_that_was_stopped_is_finished_by_the_same_button(cast, gm, monkeypatch):
    before, undo = state(cast), undoing.replay.undo
    bring(cast, MANY)
    ways = [lambda *_: kill(), undo]
    monkeypatch.setattr(undoing.replay, "undo", lambda *arguments: (ways.pop() if ways else undo)(*arguments))
    with pytest.raises(Killed):
        gm.do("undo", entry=last_import(cast).key)
    gm.do("undo", entry=last_import(cast).key)
    assert state(cast) == before


def test_a_campaigns_zip_can_undo_every_step(cast):
    before = taken_out(cast)
    bring(cast, MANY)
    copy = Imported(send_archive(exported(cast.campaign_id)))
    copy.gm.do("undo", entry=last_import(copy).key)
    assert taken_out(copy) == before


def test_only_an_import_that_was_stopped_says_so(cast, gm):
    bring(cast, MANY)
    assert "has not finished" not in read(gm, view="changes")
    with pytest.raises(Killed):
        import_while(cast, CHANGED, kill)
    assert "has not finished" in read(gm, view="changes")


def test_the_next_import_finishes_one_that_was_stopped(cast):
    files = MANY | {
        "A scene.md": "---\ntype: scene\ncast: [Note 24]\nclocks: [Doom 4]\n---\n> [!clue] Print\n> A boot."
    }
    stopped, whole = Empty(), Empty()
    with pytest.raises(Killed):
        import_while(stopped, files, kill)
    bring(stopped, files), bring(whole, files)
    assert taken_out(stopped) == taken_out(whole)


def test_two_imports_at_once_make_no_twins(cast):
    with pytest.raises(Refusal, match="Another import"):
        import_while(cast, MANY, lambda: bring(cast, MANY))
    assert [titled(cast, path.removesuffix(".md")).notes for path in MANY] == list(MANY.values())


def test_an_undo_stops_an_import_that_is_under_way(cast, gm):
    before = state(cast)
    with pytest.raises(Refusal, match="or an undo"):
        import_while(cast, MANY, lambda: gm.do("undo", entry=last_import(cast).key))
    assert state(cast) == before


def test_an_edit_during_an_import_is_not_overwritten(cast, gm):
    bring(cast, {"It.md": "Old."})
    key = titled(cast, "It").key
    plan = import_while(cast, MANY | {"It.md": "New."}, lambda: gm.submit("edit-page", {"notes": "Mine."}, page=key))
    assert (titled(cast, "It").notes, list(plan.left_out)) == ("Mine.", ["It.md"])


def test_a_page_that_is_revealed_during_an_import_keeps_its_title(cast, gm):
    bring(cast, {"It.md": "Old."})
    key = titled(cast, "It").key
    import_while(cast, MANY | {"It.md": "# It is the killer"}, lambda: gm.do("reveal-page", page=key, to=""))
    assert titled(cast, "It").key == key
