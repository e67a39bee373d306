"""The real dice cannot be seeded, so the bar is one that fair dice miss once in a billion runs."""

import random

import pytest

from rolls import dice
from tests.bench.dice import chi_square, fairness, thrown

THROWS = 20_000
LEAST_CHANCE = 1e-9


def failed():
    return {name for name, (_, chance) in fairness(thrown(THROWS)).items() if chance < LEAST_CHANCE}


def test_the_dice_are_fair_in_faces_and_pairs():
    assert failed() == set()


def test_a_die_that_favours_a_face_is_caught(monkeypatch):
    rng = random.Random(1)
    monkeypatch.setattr(dice, "d10", lambda: 10 if rng.random() < 0.02 else rng.randint(1, 10))
    assert "faces" in failed()


def test_a_die_that_repeats_itself_is_caught(monkeypatch):
    rng, faces = random.Random(1), [1]

    def sticky():
        faces.append(faces[-1] if rng.random() < 0.05 else rng.randint(1, 10))
        return faces[-1]

    monkeypatch.setattr(dice, "d10", sticky)
    assert failed() == {"pairs"}


def test_the_chance_is_that_of_the_printed_tables():
    statistic, chance = chi_square([0] * 120 + [1] * 80 + [*range(2, 10)] * 100, range(10))
    assert (statistic, chance) == (8, pytest.approx(0.5341, abs=1e-4))
