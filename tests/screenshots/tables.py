"""Tables to look at: a bare one, a crowded one, and a night of the demo."""

from dataclasses import dataclass, field
from io import BytesIO

from PIL import Image, ImageOps

from tests.screenshots.visitors import Visitor

NAMES = (
    "Wilhelmina Featherstonehaugh-Cholmondeley",
    "Zoë O'Neil & <Sons>",
    "小鳥遊 美咲（たかなし みさき）",
    "عبد الرحمن بن محمد الأندلسي",
    "Brother Bartholomew of the Ninth Bell",
    "Maximiliano Castellanos y Quintanilla",
    "Oluwadamilare Adebayo-Ogunleye",
    "Annelise van der Westhuizen",
)
FOES = ("The Varnished Widow of Gallows Reach", "Silt hounds", "Curator Hask", "Lantern thief", "The Ferryman")
LONG_TEXT = "The water has been rising for three nights, and every portrait now faces the door. "
SKILLS = {"Aura": 3, "Body": 2, "Martial": 2, "Mind": 1, "Sense": 1, "Shape": 0}
SHEETS = {
    "darkreach": SKILLS | {"knacks_Body": ["Stealth", "Might"], "gear": LONG_TEXT * 2, "patterns": "Red Thread"},
    "reckoning": {"creed": "Underground", "drive": "Atonement", "gear": LONG_TEXT * 2, "ambition": LONG_TEXT}
    | {"Stamina": 5, "Composure": 4, "Resolve": 4, "Dexterity": 5, "Stealth": 5, "Athletics": 3},
}


@dataclass
class Laid:
    gm: Visitor
    screen: Visitor
    players: list[Visitor] = field(default_factory=list)

    def guest(self):
        """Someone in the lobby."""
        return Visitor(self.gm.server, self.gm.invite())


def picture(hue):
    drawn = Image.effect_mandelbrot((320, 200), (-0.8, 0.05, -0.7, 0.15), 60)
    ImageOps.colorize(drawn, "#101820", "#fff4dd", f"hsl({hue}, 50%, 45%)").save(file := BytesIO(), "PNG")
    return file.getvalue()


def _opened(server, path, form):
    gm = Visitor(server)
    gm.go(path, form)
    screen = Visitor(server)
    for cookie in gm.cookies:
        screen.cookies.set_cookie(cookie)
    screen.go(gm.url + "screen")
    return Laid(gm, screen)


def add_hunter(table, game):
    player = table.guest()
    player.go("new-hunter", {"name": NAMES[len(table.players)], **SHEETS[game]})
    table.players.append(player)


def bare(server, game, hunters=0):
    table = _opened(server, "/", {"name": "The Long Vigil of the Drowned Parishes", "game": game})
    for _ in range(hunters):
        add_hunter(table, game)
    return table


def crowded(server, game, hunters=8):
    """More of everything than a real night has, with something waiting for everyone."""
    table = bare(server, game, hunters)
    gm = table.gm
    gm.submit("start-session")
    title = "The Drowned Gallery beneath the Old Customs House"
    gm.submit("edit-scene", {"title": title, "description": LONG_TEXT * 4, "notes": LONG_TEXT * 2, "start": "on"})
    gm.upload(picture(200), scene=gm.argument("scene"))
    for place, player in enumerate(table.players[::2]):
        player.upload(picture(place * 70))
    _fill_the_world(table)
    CROWDS[game](table)
    return table


def _fill_the_world(table):
    gm = table.gm
    for name in FOES:
        gm.submit("edit-foe", {"name": name, "sheet.motivation": "To see her portrait finished"})
    foes = gm.keys("foe")
    for foe in foes[:-1]:
        gm.do("reveal-foe", foe=foe, revealed=1)
    gm.upload(picture(10), foe=foes[0])
    gm.do("quarry", foe=foes[0], quarry=1)
    for name, segments, public in (("The tide", 6, "on"), ("The watch arrives", 12, "on"), ("Her patience", 4, "")):
        gm.submit("edit-clock", {"name": name, "segments": segments, "public": public})
    gm.do("tick-clock", clock=gm.keys("clock")[0], amount=4)
    for text, to in ((LONG_TEXT, ""), ("One frame is dry, and still warm.", ""), ("The key is a tooth.", "gm")):
        gm.submit("edit-clue", {"text": text, "to": to})
    gm.upload(picture(120), clue=gm.keys("clue")[1])
    gm.fetch(
        gm.fetch("do-lines-and-veils").xpath("//form[contains(@action, '/lines')]/@action")[0],
        b"text=Spiders&kind=lines",
    )


def _crowd_darkreach(table):
    gm, first, second, last = table.gm, table.players[0], table.players[1], table.players[-1]
    gm.do("round", number=1)
    for player in table.players[::3]:
        for status in ("Prone", "Frightened"):
            player.do("status", status=status)
    gm.do("harm", hunter=first.key, amount=3)
    gm.do("move-tracker", tracker="intrusion", amount=24)
    last.roll([2, 3, 1], skill="Aura")
    gm.do("undo", entry=gm.keys("entry")[0])
    last.roll([9, 4], skill="Body", private="on")
    first.roll([3, 7, 5], skill="Body", knack="Stealth")
    gm.server.script_dice([10, 4, 10, 2, 7, 1, 9, 10])
    gm.submit("roll-for", {"skill": "Aura", "modifier": 5}, hunter=second.key)
    gm.submit("defy-danger", {"why": "The gallery floor gives way", "harm": 2, "status": "Prone"})


def _crowd_reckoning(table):
    gm, first, second, last = table.gm, table.players[0], table.players[1], table.players[-1]
    gm.do("move-tracker", tracker="desperation", amount=4, reason="The quarry escaped into the flooded tunnels")
    gm.do("move-tracker", tracker="danger", amount=3)
    for player in table.players[::3]:
        player.do("mark", track="health", kind="superficial", amount=3)
    last.do("mark", track="health", kind="aggravated", amount=2)
    first.submit("specialty", {"name": "Rooftops", "skill": "Stealth"})
    first.submit("weapon", {"name": "Revolver", "rating": 2})
    first.submit("edge", {"name": "Library", "perks": "Where they hide"})
    last.roll([2, 3, 1], pool="Forensics")
    gm.do("undo", entry=gm.keys("entry")[0])
    last.roll([9, 4], pool="Forensics", private="on")
    first.roll([7, 3, 2, 6, 2, 4, 4, 9], pool="Dodging")
    first.submit("reroll", {"dice": [1, 2]})
    gm.do("despair", hunter=first.key, despair=1)
    second.roll([7, 3, 9, 6, 2, 10, 4, 10, 5, 8, 8, 1, 4, 6, 2], pool="Sneaking", drive="on")
    gm.submit("call", {"pool": "Sneaking", "why": "Something is coming down the corridor"})


CROWDS = {"darkreach": _crowd_darkreach, "reckoning": _crowd_reckoning}


def demo(server, game):
    """The demo campaign, with a player for each hunter and a session begun."""
    return _begun(_opened(server, f"/demo/{game}/", {}))


def one_shot(server, game):
    return _begun(_opened(server, f"/demo/{game}/?one-shot=1", {}))


def _begun(table):
    for hunter in table.gm.keys("hunter"):
        player = table.guest()
        player.go("take", {"hunter": hunter})
        table.players.append(player)
    table.gm.submit("start-session")
    return table


def reckoning_night(server):
    table = demo(server, "reckoning")
    gm, (dana, luis, priya, cal) = table.gm, table.players
    gm.do("move-tracker", tracker="desperation", amount=1)
    gm.do("move-tracker", tracker="danger", amount=2)
    luis.do("mark", track="health", kind="superficial", amount=3)
    cal.do("mark", track="willpower", kind="superficial", amount=1)
    priya.roll([10, 4, 10, 7, 2, 6, 3, 5], pool="Forensics")
    luis.roll([5, 8, 2, 3, 1, 4, 2, 5], pool="Punching")
    cal.roll([7, 3, 9, 6, 2, 5, 4, 8, 1, 4], pool="Sneaking", drive="on")
    dana.roll([8, 2, 6, 9, 3, 7, 4, 5], pool="Noticing clues")
    return table
