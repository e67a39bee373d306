"""The cache of tables is bounded by what they hold, and not by their number."""

from campaigns.core.state.cache import tables
from campaigns.core.util.memo import Memo


def test_a_tables_weight_grows_with_what_it_holds(cast, gm):
    def weighed():
        return tables._values.currsize

    tables.clear()
    assert cast.table.weight == weighed()
    gm.page()
    drawn = weighed()
    assert drawn > cast.table.weight + 20_000
    gm.do("edit-clue", {"text": "salt " * 3_000})
    assert weighed() > drawn + 2 * 15_000


def test_a_value_that_has_outgrown_its_memo_is_dropped():
    memo = Memo(10, len)
    memo.put("small", [1])
    memo.put("growing", grown := [1]).extend(range(10))
    memo.weigh_again("growing")
    assert (memo.get("growing"), memo.get("small"), len(grown)) == (None, [1], 11)
