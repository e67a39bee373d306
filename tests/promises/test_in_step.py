"""Promises 1, 2 and 4 under any order of moves, undos and restores."""

import os
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from campaigns.live import relay
from tests.promises.checks import Watchers, agrees_with_the_log
from tests.promises.moves import MOVES, World
from tests.support.cast import Cast

# The examples of these would reveal a planted secret in some orders, or end the table.
LEFT_OUT = {"delete-campaign", "intrude", "foe-pool", "add-tv"}


def machine_for(game, dice, monkeypatch):
    moves = {name: move for name, move in (MOVES[""] | MOVES[game]).items() if name not in LEFT_OUT}

    class Night(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.savepoint = transaction.savepoint()
            self.cast = Cast(game, dice)
            monkeypatch.setattr(relay, "send_news", self.cast.hear)
            self.world = World(self.cast)
            self.world.plant_secrets()
            self.watchers = Watchers(self.cast)

        def teardown(self):
            transaction.savepoint_rollback(self.savepoint)

        @rule(
            name=st.sampled_from(sorted(moves)),
            faces=st.lists(st.sampled_from([1, 4, 7, 10]), min_size=12, max_size=12),
        )
        def play(self, name, faces):
            # Earlier moves may have taken away what this one is about; then it stops where it is.
            with suppress(AssertionError, IndexError, StopIteration):
                move = moves[name](self.world)
                dice[:] = move.faces or faces
                move.person.post(name, move.data, **move.args)

        @rule(back=st.integers(0, 5))
        def undo_or_restore(self, back):
            entry = self.cast.entries.reverse()[back]
            self.cast.gm.post("restore" if entry.void else "undo", entry=entry.key)

        @invariant()
        def pages_are_in_step_and_keep_their_secrets(self):
            self.watchers.check()

        @invariant()
        def the_table_is_what_the_standing_entries_make_it(self):
            agrees_with_the_log(self.cast)

    return Night


@pytest.mark.parametrize("game", ["darkreach", "reckoning"])
def test_any_night_keeps_the_promises(cast, game, dice, monkeypatch):
    nights = int(os.environ.get("PROMISE_NIGHTS", 3))
    quick = settings(
        max_examples=nights,
        stateful_step_count=20,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine_for(game, dice, monkeypatch), settings=quick)
