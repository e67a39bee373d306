"""A moment from each one-shot, for the README's pictures."""

from tests.screenshots import tables


def winter_hive(server):
    table = tables.one_shot(server, "darkreach")
    gm, (dunstan, ivo, sabeth, thessaly) = table.gm, table.players
    gm.do("start-scene", scene=gm.found("Thin Ice"))
    gm.do("reveal-foe", foe=gm.keys("foe")[0], revealed=1, all=1)
    gm.do("move-tracker", tracker="intrusion", amount=13)
    gm.do("harm", hunter=sabeth.key, amount=2)
    ivo.do("status", status="Frightened")
    gm.submit("reveal-clue", clue=gm.keys("clue")[0])
    gm.submit("defy-danger", {"who": sabeth.key, "why": "The ice gives way", "harm": 2, "status": "Prone"})
    ivo.roll([7, 1, 4], skill="Shape")
    thessaly.roll([2, 4], skill="Aura")
    ivo.do("say", text="Those scarecrows were on the shore a moment ago.")
    dunstan.roll([3, 9, 5], skill="Sense")
    return table


def lost_property(server):
    table = tables.one_shot(server, "reckoning")
    bex, col, inez, _ = table.players
    col.do("say", text="Who ordered the fifth tea?")
    inez.roll([8, 3, 10, 6, 2, 7], pool="Noticing clues")
    table.gm.do("say", text="There were always five of you, love.", name="Bernie")
    bex.do("say", text="Then where is she?")
    return table
