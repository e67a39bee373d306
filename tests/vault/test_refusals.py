"""Bad input is refused with its cause, and neither that nor a failure changes anything."""

import io
import stat
import zipfile
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.basics import limits
from campaigns.basics.refusals import Refusal
from campaigns.models import Listing, Tie
from campaigns.transfer.reading import BadFile
from campaigns.vault import storing
from campaigns.vault.choices import Choices
from campaigns.vault.files import from_paths, from_zip
from tests.transfer.files import everything_stored
from tests.vault.folders import bring, example, on_disk, titled, zip_of

LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30))
MANY = {f"Note {number}.md": f"[[Note {number + 1}]]" for number in range(storing.FILINGS_IN_A_TURN + 5)}


def everything():
    return everything_stored(), Listing.objects.count(), Tie.objects.count()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../Up.md": "x"}, "leaves its folder"),
        ({"a\\..\\..\\Up.md": "x"}, "leaves its folder"),
        ({"/Root.md": "x"}, "leaves its folder"),
        ({"C:\\Drive.md": "x"}, "leaves its folder"),
        ({"Bomb.md": f"---\n{LAUGHS}---"}, "Bomb.md: Its front matter unfolds"),
        ({"Loop.md": "---\na: &a [*a]\n---"}, "unfolds"),
        ({"Deep.md": f"---\na: {'[' * 900}\n---"}, "32 levels"),
        ({"Big.bin": bytes(2**21)}, "unpacks to more than 1 MB"),
        ({f"{number}.md": "x" for number in range(12)}, "at most 10 of a kind"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_whole(cast, monkeypatch, files, cause):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2**20)
    monkeypatch.setattr(limits, "PIECES_OF_A_KIND", 10)
    before = everything()
    with pytest.raises(BadFile, match=cause):
        bring(cast, example() | files, root="")
    assert everything() == before


def test_a_symbolic_link_cannot_lead_out(tmp_path):
    folder = on_disk({"Vault/It.md": "x", "Diary.md": "Private."}, tmp_path) / "Vault"
    (folder / "Link.md").symlink_to(tmp_path / "Diary.md")
    with pytest.raises(BadFile, match=r"“Link\.md” is a link that leaves the folder"):
        from_paths([folder])
    file, member = io.BytesIO(), zipfile.ZipInfo("Link.md")
    member.external_attr = stat.S_IFLNK << 16
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(member, "../Diary.md")
    with pytest.raises(BadFile, match="is a link"):
        from_zip(file)


def test_a_note_cannot_show_a_picture_from_outside(cast, tmp_path):
    text = f"![](../map.png) ![[{tmp_path}/map.png]]"
    on_disk({"Vault/It.md": text, "map.png": example()["map.png"]}, tmp_path)
    storing.import_notes(cast.campaign_id, from_paths([tmp_path / "Vault"]), Choices())
    assert titled(cast, "It").attachments == {}


def test_a_failure_in_the_last_step_leaves_nothing(cast, monkeypatch):
    def fail(*_):
        raise OSError("The disk is full.")

    before = everything()
    monkeypatch.setattr(storing, "_bring_in", fail)
    with pytest.raises(OSError, match="disk is full"):
        bring(cast, MANY | {"Ines.md": example()["Hunters/Ines.md"]})
    assert everything() == before


def import_while(cast, files, meanwhile):
    def progress(step, done, total):
        if (step, done) == ("Writing the pages", storing.FILINGS_IN_A_TURN):
            meanwhile()

    storing.import_notes(cast.campaign_id, from_zip(io.BytesIO(zip_of(files))), Choices(), progress)


def test_play_goes_on_during_an_import(cast, player):
    rolls = []
    import_while(cast, MANY, lambda: rolls.append(player.roll()))
    assert list(cast.entries.reverse()[:2])[1:] == rolls
    assert titled(cast, "Note 0").notes == "[[Note 1]]"


def test_the_last_step_asks_no_more_of_the_database_for_more_notes(cast, monkeypatch):
    """Every table on SQLite waits for it."""
    counts, changing = [], storing.changing

    @contextmanager
    def counted(*arguments):
        with CaptureQueriesContext(connection) as queries, changing(*arguments) as change:
            yield change
        counts.append(sum(query["sql"].startswith("SELECT") for query in queries))

    monkeypatch.setattr(storing, "changing", counted)
    for size in (1, 2, 30):
        text = "---\npublic_name: Someone\n---\n> [!clue]\n> Seen."
        bring(cast, {f"Note {size} {number}.md": text for number in range(size)}, f"Vault {size}/")
    assert counts[2] == counts[1]


def test_of_two_imports_at_once_the_second_is_refused(cast):
    with pytest.raises(Refusal, match="changed while"):
        import_while(cast, MANY, lambda: bring(cast, MANY))
    assert titled(cast, "Note 0").notes == "[[Note 1]]"


def test_an_edit_during_an_import_is_not_overwritten(cast, gm):
    bring(cast, {"It.md": "Old."})
    with pytest.raises(Refusal, match="changed while"):
        import_while(
            cast,
            MANY | {"It.md": "New."},
            lambda: gm.submit("edit-page", {"notes": "Mine."}, page=titled(cast, "It").key),
        )
    assert titled(cast, "It").notes == "Mine."
