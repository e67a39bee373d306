"""The recap tells the story."""

import pytest

from campaigns.core.state.pieces import Clock, Clue
from tests.support.book import write, write_clue, write_scene
from tests.support.cast import parse
from tests.support.play import called, seen, words


@pytest.fixture
def night(gm, player):
    gm.submit("start-session")
    maud, crake = write(gm, "Maud"), write(gm, "Crake", sort="foe", public_name="The Verger")
    clue, missed = write_clue(gm, "[[Crake]] rings at two.", on=crake), write_clue(gm, "The well.", title="Deep water")
    scene = write_scene(gm, "The kitchen", maud, crake, clue, missed)
    gm.do("quarry", foe=crake, quarry=1), gm.do("start-scene", scene=scene)
    gm.do("reveal-page", page=maud, to="")
    gm.do("reveal-foe", foe=crake, revealed=1)
    gm.do("reveal-clue", clue=clue, to="")
    gm.do("deal-harm", {"target": crake, "amount": 2}, entry=player.roll([7] * 3).key)
    gm.do("harm", hunter=player.label, amount=1), player.roll([7] * 3)
    return [scene, maud, crake, clue, crake, player.label, crake]


def recap(person):
    return parse(person.page("recap")).get_element_by_id("recap")


def test_it_tells_the_nights_story_with_links(player, night):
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


def test_the_gm_is_told_which_clues_were_missed(gm, night):
    assert "they have not found “Deep water”" in recap(gm).text_content()


def test_previously_shows_the_story_or_the_gms_own_telling(night, cast, gm, player, screen):
    session = cast.table.session.key
    gm.do("reveal-clue", clue=called(cast, Clue, "Eleven").key, to=player.label)
    gm.do("show-recap", session=session)
    assert "Played: The kitchen. The cell met: Maud and The Verger. A clue. The Verger rings at two." in seen(
        screen, "previously"
    )
    (story,) = gm.form_values("edit-recap", session=session)["story"]
    assert "- Met: [[Maud]] and [[The Verger]]." in story
    assert "Eleven" not in story
    assert "Deep water" not in story
    gm.submit("edit-recap", {"story": "They took tea with [[Maud]]."}, session=session)
    assert seen(screen, "previously") == "Previously Session 1 They took tea with Maud."
    for told in (words(player.page("recap")), player.page("recap", download=1, secrets=1)):
        assert "They took tea with Maud" in told
        assert "Eleven names" in told
        assert "rings at two" not in told
    gm.do("edit-recap", session=session, story="")
    assert "rings at two" in seen(screen, "previously")


def test_healing_is_no_wound(cast, gm, player):
    gm.do("harm", hunter=player.label, amount=2)
    gm.submit("start-session"), gm.do("harm", hunter=player.label, amount=-1)
    assert "Who was hurt" not in player.page("recap")


def tell_it_their_way(gm, more="\n\nWhat a night."):
    session = gm.cast.table.session.key
    gm.submit(
        "edit-recap", {"story": gm.form_values("edit-recap", session=session)["story"][0] + more}, session=session
    )


def told(person):
    return " ".join(recap(person).text_content().split())


def test_a_paragraph_of_the_gms_that_names_an_undone_scene_stays(cast, gm, player):
    gm.submit("start-session")
    gm.do("undo", entry=gm.do("start-scene", scene=write_scene(gm, "The bell tower")).key)
    tell_it_their_way(gm, "\n\nWe never reached The bell tower. Next time!")
    assert "We never reached The bell tower. Next time!" in told(player)


def test_the_heading_of_an_undone_scene_leaves_the_gms_telling(night, cast, gm, player):
    tell_it_their_way(gm)
    gm.do("undo", entry=cast.entries.get(kind="scene-start").key)
    assert "The kitchen" not in told(player)


def test_an_undone_clue_leaves_a_line_that_the_gm_has_added_to(night, cast, gm, player):
    session = cast.table.session.key
    story = gm.form_values("edit-recap", session=session)["story"][0].replace("at two.", "at two. Wren fainted.")
    gm.submit("edit-recap", {"story": story}, session=session)
    gm.do("undo", entry=cast.entries.get(kind="clue-found").key)
    assert "rings at two" not in told(player)
    assert "Wren fainted." in told(player)


def test_an_undone_reveal_leaves_the_list_of_those_met(night, cast, gm, player):
    tell_it_their_way(gm)
    assert "Met: Maud and The Verger." in told(player)
    gm.do("undo", entry=cast.entries.get(kind="page-found").key)
    assert "Met: The Verger." in told(player)
    assert "Maud" not in told(player)


def test_the_gms_words_about_someone_who_is_unknown_again_stay_without_the_name(night, cast, gm, player):
    gm.submit("edit-recap", {"story": "- Met: [[Maud]], who was rude."}, session=cast.table.session.key)
    gm.do("reveal-page", page=night[1], to="gm")
    assert "Met: someone, who was rude." in told(player)


def test_a_foe_that_is_unknown_again_leaves_the_gms_telling(night, cast, gm, player):
    tell_it_their_way(gm)
    gm.do("undo", entry=cast.entries.get(kind="clue-found").key)
    gm.do("reveal-page", page=night[2], to="gm")
    assert "Verger" not in told(player)


def test_the_quarrys_fall_takes_the_place_of_the_open_hunt(night, gm, player):
    gm.do("down", foe=night[2], down=1)
    gm.submit("end-session")
    assert "The Verger, the quarry, fell." in told(player)
    assert "The hunt for" not in told(player)


def test_the_quarrys_fall_is_told_for_one_night_only(night, gm, player):
    gm.do("down", foe=night[2], down=1)
    gm.submit("start-session")
    assert "quarry" not in told(player)


def test_a_person_is_met_once(night, gm, player):
    gm.do("start-scene", scene=write_scene(gm, "The yard", night[1]))
    assert told(player).count("Maud") == 1


def test_previously_keeps_the_loose_ends_as_that_night_left_them(night, cast, gm, screen):
    first = cast.table.session.key
    gm.submit("start-session")
    gm.do("down", foe=night[2], down=1), gm.do("tick-clock", clock=called(cast, Clock, "The tide").key, amount=2)
    gm.do("clear-stage"), gm.do("show-recap", session=first)
    assert "Still open: The hunt for The Verger. The tide, at 1 of 6." in seen(screen, "previously")
