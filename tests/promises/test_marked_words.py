"""Promise 10: players get only what is marked as theirs.

Each folder has a marked word, or a blue picture, in every one of the GM's places. PROMISE_FOLDERS sets how many.
"""

import io
import os
import random

import pytest
from PIL import Image

from campaigns.core.live import frames, relay
from campaigns.core.rendering import pictures
from campaigns.core.state.pieces import Clue, Event, Importable, Paged, Scene
from tests.support.cast import Cast
from tests.support.play import listen, quiet_cast, viewer_of  # noqa: F401
from tests.transfer.notes.folders import asked, bring, previewed, taken_out

MARK = "Zqxmark"
# Where the GM writes after what players read, and inside it.
GM_TEXTS = (
    "# {mark}",
    "## {mark}",
    "{mark} ![{mark}](gm/{mark}.png)",
    "> [!warning] {mark}\n> {mark} ![[{mark}.png]]",
    "> [!secret]\n> > [!read]\n> > {mark}",
    "> [!read]\n> Seen.\n> [!gm] {mark}\n> {mark}",
    "> [!read]\n> Seen.\n{mark}",
    "> [!read]\n> Seen. %% {mark}\n\n{mark} %%\n\n> [!read]\n> %%{mark}%% Seen.",
    "%%\n> [!clue] {mark}\n> {mark}\n%%",
    "```\n> [!read]\n> {mark}\n```",
    "> [!clue] Seen %%{mark}\n> {mark}%% Seen.",
    "> [!clue] On [[{mark} Crowe]] and [[{mark} file|{mark} alias]]\n> Seen.",
)
GM_LINES = (
    "%%{mark} ![[{mark}.png]]%%",
    "<!-- {mark}\n\n{mark} -->",
    "> [!secret] {mark}\n> {mark} ![[{mark}.png]]",
    ">[!GM]- {mark}\n{mark}",
    "- > [!note] {mark}\n  > {mark}",
    "> [!quote] Seen\n> > [!secret] {mark}",
    "[[{mark} Crowe]] [[{mark} alias]] [[{mark} file]] [[{mark} Crowe#{mark}]]",
    "![[twice.png]]",
)
# Obsidian writes such labels by itself.
LABELS = "[{mark} file]({mark}%20file.md) [[NPCs/{mark} file|{mark} Crowe]] [[{mark} Crowe|{mark} alias]]"
GM_KEYS = (
    "secret: {mark}",
    "aliases: [{mark} the other]",
    "tags: [{mark}]",
    "title: Seen %%{mark}%%",
    "title: Seen # {mark}\nbroken: a: b",
    "real:\n  title: {mark}\n  picture: {mark}.png\nbroken: a: b",
    "public_name: Seen <!-- {mark} -->",
    "heading: {mark}",
)
EVENTS = "events:\n  - {{at: 1, read: Seen %%{mark}%%, gm: {mark}}}\n  - 'At 1: Ask about {mark}'"
KINDS = ("person", "place", "foe", "scene", "handout", "note", "clue")


def coloured(red, blue):
    file = io.BytesIO()
    Image.new("RGB", (16, 12), (red, 0, blue)).save(file, "PNG")
    return file.getvalue()


def callout(start, line):
    return "\n".join(f"> {one}" for one in (start, "Seen.", *line.split("\n"), "", f"Seen ![[theirs.png]] {LABELS}"))


def folder_from(chance, edition):
    """Another edition has the same files, with the GM's words in other places."""
    texts, lines, keys = (chance.sample(some, len(some)) for some in (GM_TEXTS, GM_LINES, GM_KEYS))
    notes = {}
    for number, kind in enumerate((*KINDS, "person")):
        own = [callout("[!read]", lines[number]), *texts[number :: len(lines)]]
        chance.shuffle(own)
        first = chance.choice(("# {mark}", "## {mark} Maud", "{mark}\n\n# {mark} Maud", ""))
        body = "\n\n".join((first, own[0], callout(f"[!clue] Sign {number}", lines[number - 1]), *own[1:]))
        notes[f"{MARK}/Maud {'abcdefgh'[number]}.md"] = f"---\ntype: {kind}\n{keys[number]}\n---\n{body}"
    notes |= {
        f"NPCs/{MARK} file.md": "---\ntitle: {mark} Crowe\npublic_name: The Tollman\naliases: [{mark} alias]\n---",
        "Handouts/Letter.md": "---\npicture: none\n---\n![[{mark}.png]]",
        "Handouts/Map.md": chance.choice(("![[{mark}.png]] ![[theirs.png]]", "> [!secret]\n> ![[{mark}.png]]")),
        "Torn page.md": f"---\ntype: clue\n---\nSeen.\n\n{chance.choice(GM_LINES[:6])}",
        "Prep.md": f"---\ntype: prep\n{EVENTS}\n---",
    }
    files = {path: text.format(mark=MARK) for path, text in notes.items()}
    theirs, gms = coloured(255 - edition, 0), coloured(0, 255 - edition)
    return files | {"theirs.png": theirs, f"gm/{MARK}.png": gms, "gm/twice.png": gms, "players/twice.png": theirs}


def show_everything(cast):
    gm = cast.gm
    for piece in [one for one in cast.table.pieces.values() if isinstance(one, Importable) and one.imported]:
        if isinstance(piece, Event):
            gm.post("set-off", event=piece.key)
        elif isinstance(piece, Paged | Clue) and not piece.readers:
            gm.do("start-scene" if isinstance(piece, Scene) else "show", **{piece.kind: piece.key})


def assert_nothing_marked_is_given(cast):
    player, table = cast.players[0], cast.table
    keys = [key for key, piece in table.pieces.items() if isinstance(piece, Paged) and piece.imported]
    given = [player.page("casebook", page=key) for key in keys]
    given += [player.page(path) for path in ("casebook", "log", "recap", "titles", "take-home")]
    given += [player.page(), cast.screen.page(), *player.frames, *cast.screen.frames]
    assert "The Tollman" in "".join(given)
    assert [text[max(0, text.find(MARK) - 200) :][:400] for text in given if MARK.lower() in text.lower()] == []
    assert "data-page" not in player.page("casebook", q=MARK)
    shown = [
        path for path in pictures.stored_besides(table.key, ()) if player.get(f"picture-{path.stem}").status_code == 200
    ]
    assert shown
    assert [path for path in shown if Image.open(path).convert("RGB").getpixel((0, 0))[2] > 200] == []


@pytest.mark.parametrize("game", ["reckoning"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("PROMISE_FOLDERS", "1"))))
def test_no_import_or_export_gives_players_the_gms_words(cast, game, seed, monkeypatch):
    chance = random.Random(seed)
    listen(cast.players[0], cast.screen)
    assert bring(cast, folder_from(chance, 0)).fates.keys() <= {"new", "updated"}
    show_everything(cast)
    assert_nothing_marked_is_given(cast)

    changed = folder_from(chance, 1)
    ticked = {one.answers[0].mark for one in asked(previewed(cast, changed)) if not one.is_a_pick}
    bring(cast, changed, ticked=ticked)
    show_everything(cast)
    assert_nothing_marked_is_given(cast)

    crowe = next(one for one in cast.table.pieces.values() if getattr(one, "name", "") == "The Tollman")
    cast.gm.do("edit-page", {"name": f"{MARK} Raven"}, page=crowe.key)
    elsewhere = Cast(game, [])
    monkeypatch.setattr(relay, "send_news", elsewhere.hear)
    monkeypatch.setattr(frames, "viewers_of", lambda _: [viewer_of(elsewhere.players[0]), viewer_of(elsewhere.screen)])
    bring(elsewhere, taken_out(cast))
    show_everything(elsewhere)
    assert_nothing_marked_is_given(elsewhere)
