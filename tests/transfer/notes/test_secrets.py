"""An import reveals nothing."""

from campaigns.core.state.pieces import Clock, Clue
from tests.support.book import listed, read
from tests.transfer.notes.folders import bring, example, picture, titled

SECRETS = (
    "Sato",
    "gloves",
    "Ferryman",
    "morgue",
    "Salt water",
    "After hours",
    "High tide",
    "trained",
    "drain",
    "Vault",
)
MAPS = {
    "front.png": picture("red"),
    "open.png": picture("green"),
    "aside.png": picture("blue"),
    "gm.png": picture("black"),
}


def pictures_of(person, page):
    return {name for name, key in page.attachments.items() if person.get(f"picture-{key}").status_code == 200}


def test_no_page_search_frame_or_picture_tells_of_an_import(cast, player, screen):
    before = listed(player)
    bring(cast, example())
    assert set(listed(player)) - set(before) == {titled(cast, "Ines").key}
    for person in (player, screen):
        pages = [person.page(path) for path in ("", "log", "recap", "casebook", "titles")]
        assert [word for word in SECRETS if word in "".join((*pages, *person.frames))] == []
        assert [word for word in SECRETS if listed(person, q=word)] == []
        assert person.get(f"picture-{titled(cast, 'The morgue').picture}").status_code == 404
        assert "gloves" not in person.get("casebook", page=titled(cast, "Dr Sato").key).text


def test_a_known_page_gives_only_what_players_read(cast, gm, player):
    text = "> [!read]\n> ![[front.png]] A door. ![[open.png]] %%A trap ![[aside.png]]%%\n\nA key. ![[gm.png]]"
    bring(cast, {"Plots/murderer.md": f"---\ntitle: Cellar\nowner: Maud\n---\n{text}", **MAPS})
    page = titled(cast, "Cellar")
    assert (pictures_of(gm, page), pictures_of(player, page)) == ({"open", "aside", "gm"}, set())
    gm.do("reveal-page", page=page.key, to=player.label)
    assert (pictures_of(player, page), pictures_of(cast.players[1], page)) == ({"open"}, set())
    assert "A door." in read(player, page.key)
    html = player.page("casebook", page=page.key)
    hidden = ("A trap", "A key", "Maud", "murderer")
    assert [word for word in (*hidden, page.attachments["gm"], page.attachments["aside"]) if word in html] == []
    assert [word for word in hidden if page.key in listed(player, q=f'"{word}"')] == []


def test_the_gms_picture_never_stands_in_for_the_players_of_the_same_name(cast):
    text = "---\npicture: front.png\n---\n> [!read]\n> ![[map.png]]\n\n![[map.jpg]]"
    plan = bring(cast, {"Cellar.md": text, "map.png": picture("green"), "map.jpg": picture("blue"), **MAPS})
    assert titled(cast, "Cellar").attachments == {"map": plan.pictures.keys["map.png"]}
    assert plan.lines[0].remarks == ["Two of its pictures are called “map”. Rename one."]


def test_a_new_clue_does_not_take_the_place_of_a_known_one(cast, gm):
    def clues():
        found = (one for one in cast.table.pieces.values() if isinstance(one, Clue) and one.imported)
        return {one.text: bool(one.readers) for one in found}

    bring(cast, {"It.md": "> [!clue]\n> The door was lokced from the inside."})
    gm.do(
        "reveal-clue", clue=next(one.key for one in cast.table.pieces.values() if "lokced" in getattr(one, "text", ""))
    )
    assert bring(cast, {"It.md": "> [!clue]\n> The door was locked from the inside."}).lines[0].is_known
    bring(cast, {"It.md": "> [!clue]\n> Maud did it."})
    assert clues() == {"The door was locked from the inside.": True, "Maud did it.": False}


def test_a_new_file_of_the_same_name_does_not_land_on_a_known_page(cast, gm):
    bring(cast, {"Act 1/Letter.md": "---\ntitle: An invitation\n---\n> [!read]\n> Come.", "Brief.md": "x"})
    gm.do("reveal-page", page=titled(cast, "An invitation").key, to="")
    bring(cast, {"Act 2/Letter.md": "---\ntitle: A confession\n---\n> [!read]\n> I did it.", "Brief.md": "x"})
    assert (titled(cast, "An invitation").description, titled(cast, "A confession").readers) == ("Come.", ())


def test_importing_again_drops_no_public_name(cast, gm):
    bring(cast, {"Count.md": "---\npublic_name: The man in grey\n---"})
    gm.do("reveal-page", page=titled(cast, "Count").key, to="")
    bring(cast, {"Count.md": "Unmasked."})
    assert (titled(cast, "Count").name, titled(cast, "Count").notes) == ("The man in grey", "Unmasked.")


def test_importing_again_shows_no_clock(cast, gm):
    bring(cast, {"Scenes/One.md": "---\nclocks: [Doom 6]\n---"})
    gm.do("start-scene", scene=titled(cast, "One").key)
    bring(cast, {"Scenes/One.md": "---\nclocks: [Doom 6 public]\n---"})
    assert [one.public for one in cast.table.all(Clock) if one.name == "Doom"] == [False]
