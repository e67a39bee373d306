from campaigns.transfer.bulk import LETTERS_IN_A_TURN, ROWS_IN_A_TURN, in_turns


def test_short_rows_fill_a_turn_by_their_number():
    rows = list(range(2 * ROWS_IN_A_TURN + 1))

    assert list(in_turns(rows)) == [rows[:ROWS_IN_A_TURN], rows[ROWS_IN_A_TURN:-1], rows[-1:]]


def test_long_texts_end_a_turn_sooner():
    rows = [{"text": "x" * (LETTERS_IN_A_TURN // 2)}] * 4

    assert [len(turn) for turn in in_turns(rows)] == [2, 2]
