"""Long texts are logged by what changed, and a long log is read a piece at a time."""

import io
import json
import random

import pytest

from campaigns.core.util import limits
from campaigns.transfer import streaming
from campaigns.transfer.reading import BadFile, parse_json
from tests.promises.checks import agrees_with_the_log
from tests.transfer.files import Imported, exported, members, send_archive, stored_archive


def test_an_edit_logs_what_changed_and_any_edit_can_be_undone_also_after_an_import(cast, gm):
    chance, texts, edits = random.Random(3), ["夜" * (limits.PROSE_LENGTH - 100)], []
    for number in range(12):
        at = chance.randrange(len(texts[-1]))
        texts.append(f"{texts[-1][:at]}<{number}>{texts[-1][at + 2 :]}")
        edits.append(gm.submit("notepad", {"text": texts[-1]}))
    archive = exported(cast.campaign_id)
    assert len(json.dumps(members(archive)["log.json"], ensure_ascii=False)) < 2 * limits.PROSE_LENGTH
    for table in (cast, Imported(send_archive(archive))):
        for place in (5, 11, 10):
            table.gm.do("undo", entry=edits[place].key)
        assert table.table.pieces["notepad"].text == texts[10]
        table.gm.do("restore", entry=edits[11].key)
        assert table.table.pieces["notepad"].text == texts[12]
        agrees_with_the_log(table)


def read_whole(text):
    return parse_json(text.encode(), "log.json")


def read_in_pieces(text):
    return list(streaming.items_of(io.StringIO(text), "log.json"))


def result_of(read, text):
    try:
        return read(text)
    except BadFile as fault:
        # What a message quotes depends on how far the reader had come.
        return str(fault).partition(", where")[0].removesuffix(" It seems to be cut short.").rstrip(".")


@pytest.mark.parametrize("indent", [None, 2])
def test_a_log_in_pieces_reads_as_it_does_whole_wherever_it_is_cut_or_damaged(monkeypatch, indent):
    entries = members(stored_archive("reckoning"))["log.json"][:4]
    text, chance = json.dumps([*entries, {"text": "🕯️", "void": False}], indent=indent), random.Random(1)
    for chunk in range(1, 60):
        monkeypatch.setattr(streaming, "CHUNK", chunk)
        at = chance.randrange(1, len(text))
        for variant in (text, text[:at], f"{text[:at]}?{text[at:]}", f"{text} ]"):
            assert result_of(read_in_pieces, variant) == result_of(read_whole, variant)
