"""All that is true of a kind follows from its one declaration."""

import io

import pytest

from campaigns.core.game_api.game import register_game
from campaigns.core.journal import kinds, topics
from campaigns.core.journal.kinds import ENTRY_KINDS, EntryKind, Group, Told
from campaigns.core.journal.topics import RollTerms
from campaigns.core.live.transaction import changing
from campaigns.core.rendering.presenters import presents
from campaigns.core.state.notices import Notice
from campaigns.core.state.pieces import Piece, piece_kind
from campaigns.core.state.prompts import HunterKey, Prompt, Topic
from campaigns.core.state.redaction import Sight, audience_of
from campaigns.core.state.viewers import EVERYONE, GM_ONLY, ITS_HUNTER, SCREEN
from campaigns.rules.documents import OpenDict
from campaigns.transfer.importing import read_archive, why_not_readable
from rolls.throwing import prompt_about
from tests.core.game_api.candle import Candle
from tests.support.cast import parse
from tests.transfer.files import exported, members, zipped

STORED_WORDS = """
    roll foe-roll loose-roll reroll correction reveal choice opportunity difficulty call scene scene-start scene-end
    round acted clue clue-found message notepad tracker intrusion clock event prepared damage despair redemption foe
    sheet roster session-start session-end recap rules dismissal
"""


def logged(cast, kind, text, **where):
    with changing(cast.table, "gm") as change:
        return change.log(kind, text, **where)


def readers(cast, text):
    return [one.label for one in cast.people if text in "".join(one.frames) + one.page() + one.page("log")]


def test_the_stored_words_stay():
    assert set(STORED_WORDS.split()) <= ENTRY_KINDS.keys()


@pytest.mark.parametrize("word", ["clue", "clue-found", "message", "foe", "scene", "notepad", "prepared", "clock"])
def test_an_entry_whose_author_forgets_its_audience_is_the_gms_alone(cast, word):
    logged(cast, word, "Forgotten")
    assert readers(cast, "Forgotten") == ["gm"]
    assert why_not_readable(io.BytesIO(exported(cast.campaign_id))) == ""


def test_a_kind_may_say_that_it_is_public_or_its_hunters(cast, player):
    logged(cast, kinds.ROUND, "For all")
    logged(cast, kinds.SHEET, "For one", hunter=player.label)
    logged(cast, kinds.SHEET, "For nobody")
    assert len(readers(cast, "For all")) == len(cast.people)
    assert (readers(cast, "For one"), readers(cast, "For nobody")) == (["gm", player.label], ["gm"])


def test_a_step_of_a_roll_is_as_secret_as_that_roll(cast, player):
    logged(cast, "choice", "In the open", follows=player.roll())
    logged(cast, "choice", "In private", follows=player.roll(private="on"))
    assert (len(readers(cast, "In the open")), readers(cast, "In private")) == (len(cast.people), ["gm", player.label])


def test_an_undeclared_kind_of_entry_is_the_gms(cast):
    logged(cast, "weather", "It rains")
    assert readers(cast, "It rains") == ["gm"]


@pytest.mark.parametrize("given", [{}, {"for_gm": False, "audience": EVERYONE}])
def test_a_prompt_under_an_undeclared_topic_reaches_no_player(cast, player, declaring, given):
    presents("weather")(lambda *_: Notice("Take cover"))
    with changing(cast.table, "gm") as change:
        change.add(Prompt(topic="weather", hunter=player.label, **given))
    assert readers(cast, "Take cover") == ["gm"]


def test_a_new_kind_of_entry_appears_where_it_declares(cast, gm, player, declaring):
    gm.submit("start-session")
    omen = EntryKind("test-omen", "omen", Group.CLUES, audience=EVERYONE, told=Told.ALWAYS, announced=True)
    entry, _ = logged(cast, omen, "A crow"), logged(cast, EntryKind("test-plot", "plot", Group.CLUES), "A plan")
    assert "A crow" in player.page("recap")
    assert "A crow" in player.page("log", kind=Group.CLUES, q="crow")
    assert "A crow" not in player.page("log", kind=Group.ROLLS)
    assert parse(player.page()).xpath("//*[@data-announced]/@id") == [f"entry-{entry.key}"]
    assert readers(cast, "A plan") == ["gm"]


def test_a_prompt_is_the_gms_alone_unless_its_topic_says_otherwise(cast, player, declaring):
    hunter, roll = player.label, player.roll()
    secret, own = Topic("test-dread", RollTerms), Topic("test-dream", RollTerms, for_gm=False, audience=ITS_HUNTER)
    made = [Prompt(topic=secret, hunter=hunter), own.prompt({"special": []}, hunter=hunter), prompt_about(roll, own)]
    assert [(one.for_gm, one.audience) for one in made] == [(True, GM_ONLY), (False, hunter), (False, hunter)]
    assert audience_of(prompt_about(roll, secret), cast.table) == GM_ONLY


def test_a_prompt_that_an_import_would_refuse_is_never_made():
    for given in ({"hunter": "someone"}, {"entry": "something"}):
        with pytest.raises(ValueError, match="lacks its entry or its hunter"):
            topics.LINE_FOR_A_PLAYER.prompt({"text": "Run"}, **given)


class OmenTerms(OpenDict):
    about: HunterKey
    nights: int


class TestNewKinds:
    @pytest.fixture
    def game(self, declaring):
        @piece_kind
        class Relic(Piece):
            kind = "relic"
            named_by = "name"
            name: str

        self.relic, self.topic = Relic(name="The bell"), Topic("test-omen", OmenTerms)
        presents(self.topic)(lambda *_: Notice("An omen"))
        register_game(Candle())
        return Candle.key

    @pytest.fixture
    def added(self, cast, player):
        with changing(cast.table, "gm") as change:
            change.log(kinds.NOTEPAD, "Prepared")
            change.add(self.relic)
            change.add(self.topic.prompt({"about": player.label, "nights": 2}))

    def test_a_piece_is_hidden(self, cast, added):
        assert Sight(cast.table, SCREEN).of([self.relic]) == []

    def test_a_piece_is_removed_in_secret_until_that_is_undone(self, cast, gm, added):
        removal = gm.do("remove", relic=self.relic.key)
        assert removal.audience == GM_ONLY
        assert self.relic.key not in cast.table.pieces
        gm.do("undo", entry=removal.key)
        assert cast.table.pieces[self.relic.key] == self.relic

    def test_a_piece_is_read_back_from_an_export(self, cast, added):
        assert read_archive(io.BytesIO(exported(cast.campaign_id))).pieces[self.relic.key] == self.relic

    @pytest.mark.parametrize(
        ("edit", "cause"),
        [({"nights": "2"}, ""), ({"nights": "many"}, "“nights” is “many”"), ({"about": "nobody"}, "hunter “nobody”")],
    )
    def test_an_import_checks_a_prompts_terms_by_their_type(self, cast, added, edit, cause):
        files = members(exported(cast.campaign_id))
        files["campaign.json"]["pieces"][-1]["data"]["terms"] |= edit
        fault = why_not_readable(io.BytesIO(zipped(files)))
        assert cause in fault if cause else not fault
