"""A player and the GM write to each other."""

from campaigns.core.util import limits
from tests.support.cast import parse
from tests.support.fights import cards
from tests.support.play import listen, notices, refusal, seen, tap, undoable
from tests.transfer.files import Imported, exported, send_archive


def waiting(cast, topic):
    return cast.table.prompts(topic)[0].key


def test_a_whisper_waits_until_it_is_read_and_no_other_seat_gets_a_byte(cast, gm, player, other_player, screen):
    listen(other_player, screen)
    with undoable(cast):
        player.submit("whisper", {"text": "I pocket <the> key"})
    assert ("I pocket <the> key" in seen(gm, "inbox"), "I pocket <the> key" in cards(player)[0]) == (True, True)
    assert notices(Imported(send_archive(exported(cast.campaign_id))).gm) == ["Maren Thistle whispers"]
    tap(gm, "Mark as read")
    assert (notices(gm), other_player.frames, screen.frames) == ([], [], [])


def test_each_answers_the_other_and_only_the_last_word_waits(cast, gm, player):
    gm.do("message", {"text": "Did you take it?", "to": player.label})
    assert "Did you take it?" in player.dialog("whisper", prompt=waiting(cast, "message")).text
    player.submit("whisper", {"text": "Yes"}, prompt=waiting(cast, "message"))
    assert (seen(player, "needs"), notices(gm)) == ("", ["Maren Thistle whispers"])
    assert "Yes (In answer to “Did you take it?”)" in seen(gm, "inbox")
    answer = gm.submit("message", {"text": "It is warm"}, hunter=player.label, prompt=waiting(cast, "whisper"))
    assert (answer.audience, "It is warm" in seen(player, "needs"), notices(gm)) == (player.label, True, [])


def test_an_answer_is_kept_and_can_be_sent_though_its_message_was_put_away_in_another_tab(cast, gm, player):
    gm.do("message", {"text": "Well?", "to": player.label})
    typed = player.form_values("whisper", prompt=(asked := waiting(cast, "message"))) | {"text": "No"}
    tap(player, "Keep it to myself")
    again = dict(parse(player.post("whisper", typed, prompt=asked).text).xpath("//form")[0].form_values())
    assert (again["text"].strip(), notices(gm)) == ("No", [])
    player.do("whisper", again, prompt=asked)
    assert notices(gm) == ["Maren Thistle whispers"]


def test_nobody_reads_or_answers_another_hunters_message(cast, gm, player, other_player):
    gm.do("message", {"text": "For Maren", "to": player.label})
    assert "For Maren" not in other_player.dialog("whisper", prompt=waiting(cast, "message")).text
    other_player.submit("whisper", {"text": "Hello"}, prompt=waiting(cast, "message"))
    assert "For Maren" in seen(player, "needs")


def test_a_whisper_past_its_limit_is_refused_with_the_limit(player):
    assert "1000" in refusal(player, "whisper", {"text": "x" * (limits.WHISPER_LENGTH + 1)})[1].replace(",", "")


def test_an_answer_to_a_hunter_who_has_retired_goes_to_nobody(cast, gm, player):
    player.submit("whisper", {"text": "Goodbye"})
    about = {"hunter": player.label, "prompt": waiting(cast, "whisper")}
    gm.do("retire", hunter=player.label, retired=1)
    assert "has retired" in refusal(gm, "message", {"text": "Between us"}, **about)[1]
