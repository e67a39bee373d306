"""A small mystery, prepared in the casebook and played into its second scene."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from tests.screenshots import tables

ROLLS = {"darkreach": ("Sense (Perception) 2", "Aura 2"), "reckoning": ("Wits + Investigation 3", "Wits + Insight 2")}
LETTER = (
    "Lock Cottage, 3 March",
    "",
    "Nell,",
    "",
    "He has asked for the toll again.",
    "I paid in coin and he gave it back.",
    "",
    "Keep the lamp lit on the landing,",
    "and never tell him what you",
    "could not bear to lose.",
    "",
    "Your brother, Tam",
)


def letter():
    paper = Image.new("RGB", (900, 1200), "#e9dcbc")
    ImageDraw.Draw(paper).multiline_text(
        (80, 110), "\n".join(LETTER), "#22283d", ImageFont.load_default(46), spacing=36
    )
    paper.save(file := BytesIO(), "PNG")
    return file.getvalue()


def _write_pages(gm, game):
    ask = ROLLS[game][1]
    keeper = f"""Kept the lock until the flood of 1953, when he opened it on a full ferry. [[Nell Harrow]]’s father \
had paid him to. Now he ==collects the fares== that he never took.

## When he rings

| Bell | What happens | What stops it |
|---|---|---|
| First | The river runs backwards | Nothing. It is a warning |
| Second | A [[Passenger]] climbs out for each unpaid fare | [[Tam’s letter]] |

Questions about [[the old timetable]] slow him down.

If they keep him talking: `{ask}` -> [[Eleven fares]]"""
    pages = (
        ("person", "Nell Harrow", "", "Runs the last café on the towpath, and never sits facing the river.", ""),
        ("place", "Harrow Lock", "", "Two black gates, and a cottage with one lit window.", ""),
        ("handout", "Tam’s letter", "", "Found behind the café’s clock. %%He wrote it after he drowned.%%", ""),
        ("foe", "Passenger", "", "Dressed for a day out, and wet through.", "They only want to get home."),
        (
            "foe",
            "Elias Crowe",
            "The Tollman",
            "A stooping man in a river company’s coat. He holds out a ticket punch, and asks what you can spare.",
            keeper,
        ),
    )
    for sort, name, public_name, description, notes in pages:
        fields = {"name": name, "public_name": public_name, "description": description, "notes": notes}
        gm.submit("edit-page", fields, kind=sort)
    gm.upload(letter(), page=gm.found("Tam’s letter"))
    gm.upload(tables.picture(190), page=(crowe := gm.found("Elias Crowe")))
    gm.do("quarry", foe=crowe, quarry=1)
    for title, text, more in (
        ("Punched tickets", "Each of the drowned had a ferry ticket under the tongue, dated 1953.", {}),
        ("Exact change", "[[Elias Crowe]] cannot refuse a fare that is paid in the old coins.", {"is_weakness": "on"}),
        ("Eleven fares", "He has taken four. He will stop at eleven.", {}),
    ):
        gm.submit("edit-clue", {"title": title, "text": text, **more}, on=crowe)


def _write_scenes(gm, game):
    look = ROLLS[game][0]
    scenes = (
        (
            "The café on the towpath",
            "Session 1",
            "Steam on the windows, and a police boat going slowly by.",
            "[[Nell Harrow]] has [[Tam’s letter]], and tells of [[Punched tickets]] and [[Exact change]].",
        ),
        (
            "The lock at midnight",
            "Session 1",
            "The gates are opening by themselves, and someone is ringing for the ferry.",
            f"At [[Harrow Lock]], [[Elias Crowe]] wants a fare, not a fight. Each [[Passenger]] does as he says."
            f"\n\nAnyone who watches him: `{look}` -> [[Eleven fares]]",
        ),
        ("The last crossing", "Session 2", "The ferry is full but for four seats.", "[[Elias Crowe]] is at the wheel."),
    )
    for title, heading, description, notes in scenes:
        gm.submit("edit-scene", {"title": title, "heading": heading, "description": description, "notes": notes})
        gm.do("hold-linked", scene=gm.found(title))
    gm.do("hold", scene=gm.found("The lock at midnight"), thing=gm.found("Passenger"), count=3)


def mystery(server, game):
    table = tables.demo(server, game)
    gm, player = table.gm, table.players[1]
    gm.do("clear-stage")
    _write_pages(gm, game)
    _write_scenes(gm, game)
    gm.do("start-scene", scene=gm.found("The café on the towpath"))
    for title in ("Nell Harrow", "Tam’s letter"):
        gm.do("reveal-page", page=gm.found(title))
    for title in ("Punched tickets", "Exact change"):
        gm.do("reveal-clue", clue=gm.found(title))
    gm.do("start-scene", scene=gm.found("The lock at midnight"))
    for title in ("Harrow Lock", "Elias Crowe"):
        gm.do("reveal-page", page=gm.found(title))
    note = "He touched his cap to [[Nell Harrow]]. She knows him, and she is lying about it."
    player.submit("note", {"text": note}, on=player.found("Tollman"))
    player.submit("own-page", {"name": "Who has paid so far?", "description": "Ask [[The Tollman]] for a receipt."})
    player.roll([])
    return table
