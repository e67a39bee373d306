from campaigns.core.util.memo import Memo


def test_it_forgets_what_was_used_longest_ago():
    memo = Memo(2)
    memo.put("a", 1), memo.put("b", 2), memo.get("a"), memo.put("c", 3)
    assert [memo.get(key) for key in "abc"] == [1, None, 3]


def test_it_is_bounded_by_weight():
    memo = Memo(10, len)
    assert [memo.put(key, key * 6) for key in "ab"] == ["aaaaaa", "bbbbbb"]
    assert [memo.get(key) for key in "ab"] == [None, "bbbbbb"]


def test_a_value_that_outweighs_it_is_only_passed_on():
    memo = Memo(10, len)
    memo.put("small", "bbbbbb")
    assert memo.put("large", "c" * 11) == "c" * 11
    assert (memo.get("small"), memo.get("large")) == ("bbbbbb", None)
