"""The recap tells the story."""

import pytest

from campaigns.state.pieces import Clue
from tests.support.book import write, write_clue, write_scene
from tests.support.cast import parse
from tests.support.play import called, seen, words


@pytest.fixture
def night(cast, gm, player):
    gm.submit("start-session")
    maud, crake = write(gm, "Maud"), write(gm, "Crake", sort="foe", public_name="The Verger")
    clue, missed = write_clue(gm, "[[Crake]] rings at two.", on=crake), write_clue(gm, "The well.", title="Deep water")
    scene = write_scene(gm, "The kitchen", maud, crake, clue, missed)
    gm.do("quarry", foe=crake, quarry=1), gm.do("start-scene", scene=scene)
    (
        gm.do("reveal-page", page=maud, to=""),
        gm.do("reveal-foe", foe=crake, revealed=1),
        gm.do("reveal-clue", clue=clue, to=""),
    )
    gm.do("deal-harm", {"target": crake, "amount": 2}, entry=player.roll([7] * 3).key)
    gm.do("harm", hunter=player.label, amount=1), player.roll([7] * 3)
    return [scene, maud, crake, clue, crake, player.label, crake]


def recap(person):
    return parse(person.page("recap")).get_element_by_id("recap")


def test_it_tells_scenes_meetings_clues_wounds_and_loose_ends_with_links(night, gm, player):
    told = " ".join(recap(player).text_content().split())
    story = (
        "The kitchen The cell met Maud and The Verger. A clue. The Verger rings at two. Look it up "
        "Who was hurt The Verger and Maren Thistle. "
        "Still open The hunt for The Verger. Look it up The tide, at 1 of 6. The night had 2 rolls."
    )
    assert story in told
    assert recap(player).xpath(".//a[starts-with(@href, 'casebook')]/@href") == [
        f"casebook?page={key}" for key in night
    ]
    assert "they have not found “Deep water”" in recap(gm).text_content()


def test_previously_shows_the_story_or_the_gms_own_telling(night, cast, gm, player, screen):
    session = cast.table.session.key
    gm.do("reveal-clue", clue=called(cast, Clue, "Eleven").key, to=player.label)
    gm.do("show-recap", session=session)
    assert "Played: The kitchen. The cell met: Maud and The Verger. A clue. The Verger rings at two." in seen(
        screen, "previously"
    )
    (story,) = gm.form_values("edit-recap", session=session)["story"]
    assert ("- Met: [[Maud]] and [[The Verger]]." in story, "Eleven" in story, "Deep water" in story) == (
        True,
        False,
        False,
    )
    gm.submit("edit-recap", {"story": "They took tea with [[Maud]]."}, session=session)
    assert seen(screen, "previously") == "Previously Session 1 They took tea with Maud."
    for told in (words(player.page("recap")), player.page("recap", download=1, secrets=1)):
        assert ("They took tea with Maud" in told, "Eleven names" in told, "rings at two" in told) == (
            True,
            True,
            False,
        )
    gm.do("edit-recap", session=session, story="")
    assert "rings at two" in seen(screen, "previously")


def test_healing_is_no_wound(cast, gm, player):
    gm.do("harm", hunter=player.label, amount=2)
    gm.submit("start-session"), gm.do("harm", hunter=player.label, amount=-1)
    assert "Who was hurt" not in player.page("recap")
