"""What holds for every track, throw, test and spread."""

from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.rules.darkreach.sheet import is_starting_array
from campaigns.rules.darkreach.skill_test import SkillTest
from campaigns.rules.judging import Throw
from campaigns.rules.reckoning import creation
from campaigns.rules.reckoning.damage import Track
from campaigns.rules.reckoning.skill_test import PoolTest, rerolled

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80)

faces = st.integers(1, 10)
amounts = st.integers(0, 25)
kinds = st.sampled_from(["superficial", "aggravated"])
throws = st.builds(Throw, faces=st.lists(faces, max_size=10), special=st.lists(faces, max_size=5))
skill_tests = st.builds(
    SkillTest,
    skill=st.just("Body"),
    rating=st.integers(0, 5),
    hunter_tier=st.integers(1, 5),
    tier=st.integers(1, 5),
    knack=st.sampled_from(["", "Might"]),
    modifier=st.integers(-5, 5),
    bonus=st.integers(0, 2),
    empty_pool_critical=st.booleans(),
)
pool_tests = st.builds(
    PoolTest,
    traits=st.tuples(st.tuples(st.just("Wits"), st.integers(1, 5)), st.tuples(st.just("Occult"), st.integers(0, 5))),
    specialty=st.sampled_from(["", "Ghosts"]),
    modifier=st.integers(-10, 5),
    impairment=st.sampled_from([0, 2]),
    desperation=st.integers(0, 5),
    difficulty=st.integers(0, 8),
    defending=st.booleans(),
)


@st.composite
def tracks(draw):
    boxes = draw(st.integers(1, 12))
    aggravated = draw(st.integers(0, boxes))
    return Track(sources={"base": boxes}, aggravated=aggravated, superficial=draw(st.integers(0, boxes - aggravated)))


@st.composite
def rolls(draw, tests):
    test = draw(tests)
    ordinary, special = (draw(st.lists(faces, min_size=dice, max_size=dice)) for dice in test.dice)
    return test, Throw(faces=ordinary, special=special)


@seeded
@given(tracks(), amounts, kinds)
def test_damage_marks_a_track_as_a_pencil_would_one_point_at_a_time(track, damage, kind):
    boxes = track.marks
    for _ in range(damage):
        if "" in boxes:
            boxes[boxes.index("")] = kind
        elif "superficial" in boxes:
            boxes[boxes.index("superficial")] = "aggravated"
    marked = track.marked(damage, kind)
    assert sorted(marked.marks) == sorted(boxes)
    assert marked.impaired == ("" not in boxes)
    assert marked.wholly_aggravated == (set(boxes) == {"aggravated"})


@seeded
@given(tracks(), amounts)
def test_healing_superficial_damage_leaves_aggravated_damage_alone(track, amount):
    healed = track.healed(superficial=amount)
    assert healed.aggravated == track.aggravated
    assert track.superficial - healed.superficial == min(amount, track.superficial)


@seeded
@given(tracks(), amounts)
def test_medicine_softens_marks_in_their_boxes(track, amount):
    treated = track.converted(amount)
    assert treated.marks.count("") == track.marks.count("")
    assert treated.aggravated == max(0, track.aggravated - amount)


@seeded
@given(tracks(), st.integers(-15, 8))
def test_a_resized_track_keeps_its_worst_marks(track, extra):
    assert track.resized("extra", extra).marks == (track.marks + [""] * 8)[: max(1, track.boxes + extra)]


@seeded
@given(throws, st.integers(0, 12), st.integers(0, 5))
def test_a_resized_throw_throws_only_the_dice_that_are_missing(throw, ordinary, special):
    thrown = count()
    resized = throw.resized(ordinary, special, lambda: next(thrown) % 10 + 1)
    assert (len(resized.faces), len(resized.special)) == (ordinary, special)
    assert resized.faces[: len(throw.faces)] == throw.faces[:ordinary]
    assert resized.special[: len(throw.special)] == throw.special[:special]
    assert next(thrown) == max(0, ordinary - len(throw.faces)) + max(0, special - len(throw.special))


@seeded
@given(throws, st.sets(st.integers(0, 14), max_size=3))
def test_a_reroll_changes_only_the_ordinary_dice_that_were_picked(throw, places):
    again = rerolled(throw, places, lambda: 10)
    assert again.special == throw.special
    assert list(again.faces) == [10 if place in places else face for place, face in enumerate(throw.faces)]


@seeded
@given(skill_tests)
def test_a_skill_test_throws_the_dice_shown_or_two_for_an_empty_pool(test):
    shown = sum(term.dice for term in test.terms)
    assert test.dice == (shown if shown > 0 else 2, 0)


@seeded
@given(pool_tests)
def test_a_reckoning_pool_is_never_under_one_die_with_desperation_on_top(test):
    shown = sum(term.dice for term in test.terms if term.label != "Desperation")
    assert test.dice == (max(1, shown), test.desperation)


@seeded
@given(skill_tests | pool_tests)
def test_the_odds_add_up_to_one(test):
    assert sum(test.odds().values()) == 1
    assert min(test.odds().values()) >= 0


@seeded
@given(skill_tests | pool_tests)
def test_another_die_never_hurts_the_chance_to_pass(test):
    assert test.model_copy(update={"modifier": test.modifier + 1}).chance_to_pass() >= test.chance_to_pass()


@seeded
@given(rolls(skill_tests | pool_tests))
def test_a_verdict_shows_every_face_in_order(roll):
    test, throw = roll
    assert tuple(die.face for die in test.judge(throw).dice) == throw.faces + throw.special


@seeded
@given(rolls(skill_tests | pool_tests))
def test_an_outcome_does_not_depend_on_the_order_of_the_dice(roll):
    test, throw = roll
    assert test.judge(Throw(faces=throw.faces[::-1], special=throw.special[::-1])).outcome == test.judge(throw).outcome


@seeded
@given(rolls(skill_tests | pool_tests))
def test_an_outcome_that_is_thrown_had_a_chance(roll):
    test, throw = roll
    assert test.odds()[test.judge(throw).outcome] > 0


@seeded
@given(rolls(skill_tests))
def test_the_die_marked_as_kept_is_the_highest_or_an_empty_pools_lower(roll):
    test, throw = roll
    verdict = test.judge(throw)
    kept = [die.face for die in verdict.dice if die.counts]
    read = max(throw.faces) if test.pool else min(throw.faces)
    assert kept == [read] * (throw.faces.count(10) if verdict.critical else 1)


@seeded
@given(rolls(pool_tests))
def test_only_a_desperation_one_brings_despair_or_a_choice(roll):
    test, throw = roll
    assert (test.judge(throw).outcome in ("despair", "choice")) == (1 in throw.special)


@seeded
@given(rolls(pool_tests))
def test_a_roll_with_no_difficulty_is_undecided(roll):
    test, throw = roll
    unset = test.model_copy(update={"difficulty": None})
    assert (unset.judge(throw).passed, unset.odds(), unset.chance_to_pass()) == (None, {}, None)


@seeded
@given(skill_tests | pool_tests)
def test_a_test_survives_being_stored(test):
    assert type(test).model_validate_json(test.model_dump_json()) == test


@seeded
@given(st.lists(st.integers(0, 5), max_size=27), st.sampled_from(sorted(creation.SKILL_SPREADS)))
def test_following_the_advice_reaches_the_spread(ratings, name):
    spread = creation.SKILL_SPREADS[name]
    advice = creation.shortfall(ratings, spread)
    followed = [rating for rating in range(1, 6) for _ in range(ratings.count(rating) + advice.get(rating, 0))]
    assert {rating: followed.count(rating) for rating in followed} == spread
    assert creation.shortfall([*followed, 0, 0], spread) == {}
    assert creation.nearest_skill_spread(followed) == name


@seeded
@given(st.permutations([3, 2, 2, 1, 1, 0]), st.integers(0, 5))
def test_the_starting_array_may_be_in_any_order_but_not_one_higher(ratings, raised):
    assert is_starting_array(ratings)
    assert not is_starting_array(rating + (place == raised) for place, rating in enumerate(ratings))
