"""Bad input is refused with its cause, and changes nothing."""

import io
import stat
import zipfile

import pytest

from campaigns.core.util import limits
from campaigns.models import Listing, Tie
from campaigns.transfer.notes import storing
from campaigns.transfer.notes.choices import Choices
from campaigns.transfer.notes.files import File, Folder, from_paths, from_zip
from campaigns.transfer.notes.plan import Plan
from campaigns.transfer.reading import BadFile
from tests.transfer.files import everything_stored
from tests.transfer.notes.folders import bring, example, on_disk, titled

LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30))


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
        ({f"{number}.md": "x" for number in range(12)}, "at most 10 pages"),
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


def test_too_many_clues_are_refused_before_the_other_notes_are_read(cast):
    opened = []
    note = b"> [!clue] a\n" * 87_000
    files = [File(f"{number}.md", len(note), lambda: opened.append(1) or note) for number in range(10)]
    with pytest.raises(BadFile, match="at most 5,000 clues"):
        Plan(cast.table, Folder("Vault", files), Choices())
    assert len(opened) == 1


def test_clues_that_are_too_many_only_with_the_stored_ones_are_refused(cast, monkeypatch):
    monkeypatch.setattr(limits, "PIECES_OF_A_KIND", 10)
    with pytest.raises(BadFile, match="at most 10 clues"):
        bring(cast, {"It.md": "> [!clue] a\n" * 10})


def test_too_many_hunters_are_refused_before_anything_is_stored(cast, monkeypatch):
    monkeypatch.setattr(limits, "HUNTERS", len(cast.table.hunters))
    before = everything()
    with pytest.raises(BadFile, match="at most 4 hunters"):
        bring(cast, example())
    assert everything() == before
