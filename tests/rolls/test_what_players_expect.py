"""Small things that a table takes for granted."""

import pytest

from campaigns.core.state.pieces import GameSession
from tests.support.cast import Person
from tests.support.play import refusal, roll_in, throw


def test_building_the_called_roll_by_hand_answers_the_call_with_its_stakes(cast, gm, player):
    gm.submit("defy-danger", {"who": [player.label], "skill": "Body", "harm": 2, "why": "The floor gives"})
    throw(player, [7, 7, 7], skill="Sense")
    throw(player, [7, 7], skill="Body", private="on")
    assert len(cast.table.prompts("call")) == 1
    answer = throw(player, [2, 2], skill="Body")
    assert (cast.table.prompts("call"), roll_in(cast, answer).test.stakes.harm) == ([], 2)
    assert answer.data["detail"] == "Defy Danger: The floor gives"


def test_previously_gives_way_to_a_public_roll(cast, gm, player):
    gm.submit("start-session")
    gm.do("show-recap", session=cast.table.all(GameSession)[0].key)
    player.roll(private="on")
    assert cast.table.shown_recap
    player.roll()
    assert cast.table.shown_recap is None


def test_a_status_at_stake_may_be_typed_in_lower_case(cast, gm):
    gm.submit("defy-danger", {"status": "prone"})
    assert cast.table.prompts("call")[0].terms["picks"]["stakes"]["status"] == "Prone"


@pytest.mark.parametrize(
    ("game", "action", "args"),
    [("darkreach", "harm", {}), ("reckoning", "mark", {"track": "willpower", "kind": "aggravated"})],
)
def test_healing_what_is_not_hurt_logs_nothing(player, action, args):
    assert refusal(player, action, amount=-1, **args)[0] == 200


def test_a_dead_invite_says_so(cast, gm):
    link = f"/join/{cast.campaign.invite}/"
    gm.do("renew-invite", closed=1)
    assert "This invite is closed or has been replaced" in Person(cast, "", "guest").client.get(link).text
