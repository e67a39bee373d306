from campaigns.core.util.memo import Memo


def test_it_forgets_what_was_used_longest_ago():
    memo = Memo(2)
    memo.put("a", 1), memo.put("b", 2), memo.get("a"), memo.put("c", 3)
    assert [memo.get(key) for key in "abc"] == [1, None, 3]


def test_it_is_bounded_by_weight_and_passes_on_a_value_that_outweighs_it():
    memo = Memo(10, len)
    assert [memo.put(key, key * size) for key, size in (("a", 6), ("b", 6), ("c", 11))] == ["a" * 6, "b" * 6, "c" * 11]
    assert [memo.get(key) for key in "abc"] == [None, "bbbbbb", None]
