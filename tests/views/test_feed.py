"""What the feed holds."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.core.journal.log import LINES, latest_in_feed
from campaigns.core.state.viewers import GM
from tests.support.cast import parse
from tests.support.frames import apply_frame
from tests.support.play import listen, regions, tap


def ids_in(html):
    return parse(html).xpath("//div[@id='log' or @id='feed-past']/*/@id")


def chatter(player, count=LINES + 2):
    return [player.do("say", {"text": f"Line {number}"}).key for number in range(count)]


def test_talk_pushes_no_roll_out(player):
    roll = player.roll()
    lines = chatter(player)
    assert ids_in(regions(player)["log"]) == [f"entry-{key}" for key in (*lines[::-1][:LINES], roll.key)]


def test_a_page_that_follows_the_talk_holds_what_a_fresh_one_does(player, screen):
    page = parse(regions(screen)["log"])
    listen(screen)
    player.roll(), chatter(player)
    for frame in screen.frames:
        apply_frame(page, frame)
    assert page.xpath("//div[@id='log']/*/@id") == ids_in(regions(screen)["log"])


def test_reading_back_has_no_gaps(player):
    roll = player.roll()
    lines = chatter(player)
    assert ids_in(player.page("feed")) == [f"past-{key}" for key in (*lines[::-1], roll.key)]


def test_reading_back_keeps_to_the_filter(player):
    roll, _ = player.roll(), chatter(player, 2)
    assert ids_in(player.page("feed", show="rolls")) == [f"past-{roll.key}"]


def test_reading_back_shows_no_secret_of_another(player, other_player):
    player.do("say", {"text": "Psst", "to": "gm"})
    assert ids_in(other_player.page("feed")) == []


def test_housekeeping_is_in_the_log_but_not_in_the_feed(gm, player):
    player.do("say", {"text": "Psst", "to": "gm"})
    read = tap(gm, "Mark as read")
    assert f"entry-{read.key}" not in ids_in(regions(gm)["log"])
    assert f"entry-{read.key}" in gm.page("log")


def test_each_sort_is_read_from_an_index_of_its_own(cast):
    table = cast.table
    with CaptureQueriesContext(connection) as queries:
        latest_in_feed(table, GM)
    with connection.cursor() as cursor:
        plans = [cursor.execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall() for query in queries]
    assert "entries_besides_talk" in str(plans[0])
    assert "entries_of_talk" in str(plans[1])
