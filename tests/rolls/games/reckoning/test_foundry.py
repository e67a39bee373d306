"""Reading a hunter from Foundry VTT, in each shape that its files have had."""

import io
import json

import pytest

from campaigns.transfer.hunters import read_hunter
from campaigns.transfer.preview import hunter_as_text
from campaigns.transfer.reading import BadFile
from rolls.games.reckoning.foundry_foes import read_storyteller_character
from rolls.games.reckoning.foundry_values import plain_text
from tests.transfer.files import encoded, foundry, with_numbers_as_strings


def read(document):
    return read_hunter(io.BytesIO(encoded(document)))


def changed(**system):
    actor = foundry()
    actor["system"] |= system
    return read(actor)


@pytest.mark.parametrize("shape", ["current", "before-5", "before-4", "2022"])
def test_every_shape_gives_the_same_traits(shape):
    arrival = read(foundry(shape))
    sheet = arrival.hunter("key").sheet
    assert arrival.name == "Inés Carvalho"
    assert list(sheet.attributes.values()) == [2, 3, 3, 2, 1, 3, 4, 2, 2]
    rated = {name: rating for name, rating in sheet.skills.items() if rating}
    assert rated == {"Driving": 3, "Firearms": 1, "Animal Ken": 1, "Medicine": 4, "Occult": 2}
    assert [(one.skill, one.name) for one in sheet.specialties] == [("Driving", "Ambulances"), ("Medicine", "Trauma")]
    assert [(one.boxes, one.superficial, one.aggravated) for one in sheet.tracks.values()] == [(6, 2, 1), (5, 1, 0)]
    assert (sheet.concept, sheet.desire) == ("Night-shift paramedic", "One quiet night")
    assert sheet.touchstones == "Her brother, Tomás\n\nThe crew of Medic 12"
    expected = ["", ""] if shape == "before-5" else ["Inquisitive", "Atonement"]
    assert [question.answer for question in arrival.questions] == expected


def test_the_current_shape_brings_its_items():
    sheet = read(foundry()).hunter("key").sheet
    assert [(one.name, one.detail) for one in (*sheet.edges, *sheet.merits, *sheet.weapons)] == [
        ("Fleet", "Armor"),
        ("Sense the Unnatural", "Range · Wits + Occult"),
        ("Hard driving", "Dexterity + Driving"),
        ("Contacts", "Advantage, 2 dots"),
        ("Insomnia", "Flaw, 1 dot"),
        ("Flare gun", "+2 Aggravated · Composure + Firearms"),
    ]


def test_the_current_shape_brings_the_hunters_progress():
    sheet = read(foundry()).hunter("key").sheet
    assert (sheet.experience_earned, sheet.experience_left, sheet.despair) == (13, 1, True)


def test_the_current_shape_brings_its_prose():
    sheet = read(foundry()).hunter("key").sheet
    assert sheet.gear == "- Trauma bag\n- Torch"
    assert sheet.drive_wording == "Redemption: Stand between someone and the quarry."
    assert sheet.notes == (
        "Biography: She saw the Night Nurse on Ward 9 & told nobody.\n\nPrivate notes: She kept the key."
    )


def preview_parts():
    carried, _, left_out = hunter_as_text(read(foundry())).partition("Not carried over:")
    return carried, left_out


def test_the_preview_names_the_traits():
    carried, _ = preview_parts()
    assert "Driving 3" in carried
    assert "Manipulation 1" in carried


def test_the_preview_names_only_what_differs_here():
    carried, left_out = preview_parts()
    assert "Health has 5 boxes in the file, and 6 here" in carried
    assert "“Flare gun” no pool" in carried
    assert "Willpower has" not in carried + left_out


def test_the_preview_names_all_that_is_left_out():
    _, left_out = preview_parts()
    for words in ("Stab vest", "Gut feeling", "description of “Contacts”", "portrait"):
        assert words in left_out


def test_a_foreign_creed_is_asked_about():
    arrival = read(foundry("before-5"))
    text = hunter_as_text(arrival)
    assert "Which Creed is “Inquisitivo”? Give --creed" in text
    assert "Creed: " not in text
    sheet = arrival.answered({"creed": "Inquisitive", "drive": "Atonement"}).hunter("key").sheet
    assert (sheet.creed, sheet.drive) == ("Inquisitive", "Atonement")


def test_a_foreign_creeds_own_words_are_kept_in_the_notes():
    sheet = read(foundry("before-5")).answered({"creed": "Inquisitive", "drive": "Atonement"}).hunter("key").sheet
    assert sheet.notes == "Creed in Foundry: Inquisitivo\n\nDrive in Foundry: Expiación"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(encoding):
    text = json.dumps(with_numbers_as_strings(foundry()), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read(text.encode(encoding)) == read(foundry())


def test_a_bare_hunter_comes_in_as_a_blank_sheet():
    arrival = read({"type": "hunter", "system": {"skills": None}})
    assert set(arrival.sheet["attributes"].values()) == {1}
    assert set(arrival.sheet["skills"].values()) == {0}
    assert (arrival.name, len(arrival.open_questions)) == ("Unnamed hunter", 2)


def test_what_does_not_fit_is_fitted_with_a_remark():
    arrival = changed(
        attributes={"strength": {"value": 7}},
        skills={"hacking": {"value": 2}},
        health={"max": 0, "superficial": 3, "aggravated": 2},
        exp={"value": 20, "max": 0},
        headers={"ambition": "x" * 301},
    )
    sheet, text = arrival.hunter("key").sheet, hunter_as_text(arrival)
    assert (sheet.attributes["Strength"], sheet.health.superficial, sheet.experience_left) == (5, 2, 17)
    for words in (
        "Strength is 7",
        "“hacking”",
        "Health has 0 boxes",
        "damage is 3",
        "17 counts",
        "end of the ambition",
    ):
        assert words in text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Stay <alive>\r\n2 < 3 & so on", "Stay <alive>\n2 < 3 & so on"),
        ("<p>One\nline<br>two</p><script>alert(1)</script>", "One line\ntwo"),
        ("<p>See @Compendium[a.b]{the book}@UUID[Item.x].</p>", "See the book."),
        ('<p><img src="data:image/png;base64,' + "A" * 200_000 + '">Tall</p>', "Tall"),
        ("<p>Deep</p>" + "<div>" * 100_000 + "lost", "Deep\n\n[…]"),
    ],
    ids=["plain", "html", "links", "embedded picture", "too many tags"],
)
def test_prose_keeps_its_words(markup, text):
    assert plain_text(markup) == text


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (foundry() | {"type": "vampire"}, r"is a vampire .* A hunter was expected"),
        (foundry() | {"type": "spc"}, "Storyteller’s characters"),
        (foundry() | {"type": "group"}, "Danger and Desperation"),
        ({"type": "weapon", "system": {"weaponvalue": 1}}, "its type is “weapon”"),
        ({"type": "hunter", "items": []}, "has no “system”"),
        ({"type": "hunter", "system": {"skills": {"drive": {"value": "lots"}}}}, "system.skills.drive.value is “lots”"),
        ({"type": "hunter", "system": {"skills": {"drive": 2.5}}}, "should be a whole number"),
        ({"name": "A shopping list"}, "not a hunter exported from Darkreach or Foundry VTT"),
        ([foundry(), foundry()], "a list of 2 things"),
        (b'{"type": "hunter", "type": "ghoul"}', "“type” stands twice"),
        (b'{"name": "In', "line 1, column 10, .* It seems to be cut short"),
        (b'{"system": {"exp": [NaN]}}', "“NaN” at “system.exp.0”"),
        (b'{"name": "a\\u0000"}', "NUL or half a character, at “name”"),
        ({"type": "hunter", "system": {"a": 1}, "items": [{}] * 2001}, "items has more than 2,000 parts"),
        (b"PK\3\4", "a zip, not a hunter"),
        (b" " * (5 * 2**20 + 1), "at most 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_hunter_is_refused_by_its_cause(document, cause):
    with pytest.raises(BadFile, match=cause):
        read(document)


def test_all_that_a_person_wrote_is_carried_over_or_listed():
    actor = foundry()
    system = actor["system"]
    system |= {"bio": {"history": "<p>Born in Porto.</p>"}, "omens": {"value": "Three crows at dawn"}}
    system["headers"] |= {"tenets": "<table><tr><td>Never</td><td>alone</td></tr></table>", "cellname": "Medic 12"}
    system["edges"]["cleansetheunnatural"] = {"visible": True, "description": "<p>Salt and song.</p>"}
    next(item for item in actor["items"] if item["name"] == "Hard driving")["system"]["modifier"] = 2
    arrival = read(actor)
    sheet = arrival.hunter("key").sheet
    for note in ("History: Born in Porto.", "Tenets: Never alone", "Cell: Medic 12", "the Unnatural: Salt and song."):
        assert note in sheet.notes
    assert "Cleanse the Unnatural" in [edge.name for edge in sheet.edges]
    assert sorted(set(arrival.left_out) - set(read(foundry()).left_out)) == [
        "The modifier of “Hard driving”, “2”. Add it as you roll.",
        "The text “Three crows at dawn”, under “omens”.",
    ]


def armed(name, kind, *paths):
    pool = {f"id{place}": {"path": path} for place, path in enumerate(paths)}
    system = {"weaponvalue": 3, "weaponType": kind, "dicepool": pool}
    return read(foundry() | {"items": [{"name": name, "type": "weapon", "system": system}]})


@pytest.mark.parametrize(
    ("item", "detail"),
    [
        (("Escopeta", "ranged", "skills.firearms", "attributes.dexterity"), "+3 Aggravated · Dexterity + Firearms"),
        (("Escopeta", "melee", "attributes.composure", "skills.firearms"), "+3 Aggravated · Composure + Firearms"),
        (("Fuzil", "ranged"), "+3 Aggravated · Composure + Firearms"),
        (("Throwing knife", "ranged", "attributes.wits", "skills.athletics"), "+3 Aggravated · Wits + Athletics"),
        (("Baseball bat", "melee"), "+3 Superficial · Strength + Melee"),
    ],
)
def test_a_weapon_that_the_file_explains_needs_no_question(item, detail):
    arrival = armed(*item)
    assert ([weapon.detail for weapon in arrival.hunter("key").sheet.weapons], arrival.doubts) == ([detail], [])


@pytest.mark.parametrize(
    "item",
    [("Navaja", "melee"), ("Relic", "supernatural"), ("Taser", "ranged", "attributes.composure", "skills.firearms")],
)
def test_a_weapon_that_could_be_of_either_kind_is_asked_about(item):
    assert [doubt.words for doubt in armed(*item).doubts] == [f"What is “{item[0]}”?"]


def test_an_answer_about_a_weapon_keeps_the_pool_of_the_file():
    arrival = armed("Navaja", "melee", "attributes.dexterity", "skills.melee")
    [weapon] = arrival.answered({arrival.doubts[0].field: "blade"}).hunter("key").sheet.weapons
    assert weapon.detail == "+3 Aggravated · Dexterity + Melee"


@pytest.mark.parametrize("blank", [None, {"value": None}, {"value": ""}])
def test_a_trait_with_no_value_is_reported(blank):
    arrival = changed(attributes={"wits": blank}, skills={"firearms": blank})
    assert [line for line in arrival.differences if "no value" in line] == [
        "Wits has no value in the file, so it is 1.",
        "Firearms has no value in the file, so it is 0.",
    ]


def storyteller_character(items=(), **system):
    return read_storyteller_character({"name": "It", "type": "spc", "system": system, "items": list(items)})


def test_a_foes_manifestation_comes_over():
    foe = storyteller_character(manifestation="<p>A cold wind.</p>", genericNotes="Hates bells.")
    assert foe.text == "## Manifestation\n\nA cold wind.\n\n## Other notes\n\nHates bells."


def test_what_a_foe_leaves_behind_is_reported():
    foe = storyteller_character(
        standarddicepools={"physical": {"value": None}}, health={"max": None}, omens="Three crows at dawn"
    )
    assert foe.remarks == [
        "Left out: Its pool Physical, which has no value in the file.",
        "Left out: Its health, which has no value in the file.",
        "Left out: The text “Three crows at dawn”, under “omens”.",
    ]


def test_a_foes_weapons_have_the_kind_of_what_they_are():
    items = [
        {"name": name, "type": "weapon", "system": {"weaponvalue": 4, "weaponType": kind}}
        for name, kind in (("Escopeta", "ranged"), ("Club", "melee"), ("Navaja", "melee"))
    ]
    written = storyteller_character(items).front_matter["weapons"]
    assert written == ["Escopeta +4 aggravated", "Club +4 superficial", "Navaja +4"]
