"""Texts that took quadratic time still give the right result. The benchmark times them."""

from campaigns.core.markdown.paging import parts_of
from campaigns.core.util.folding import folded
from campaigns.core.util.texts import normalized, shortened

ACCENTS = "\u0315\u0300\u0316\u05b0"


def test_folding_a_long_run_of_accents_keeps_only_the_marks_that_count():
    assert folded("a" + ACCENTS * 10_000) == "a" + "\u05b0" * 10_000


def test_each_word_of_a_long_text_is_normalized_whole():
    assert normalized("NFC", "cafe\u0301 " * 1_000) == "café " * 1_000


def test_a_shortened_text_fits_whatever_its_accents():
    assert len(shortened("a" + ACCENTS * 10_000, 300)) == 300


def test_blank_lines_make_no_blank_parts():
    assert parts_of("a" + "\n" * 100_000 + "b", 450) == ["a\n\nb"]
