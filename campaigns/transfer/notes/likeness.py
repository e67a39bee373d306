"""Finding which new texts are rewordings of old ones, in time that grows no faster than their number."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from zlib import crc32

from campaigns.core.util.folding import folded

# The share of their words that two texts must have in common.
ALIKE, SOMEWHAT_ALIKE = 0.75, 0.5
# A long text is compared by this many words. Taking those with the lowest hashes picks the same words in each text.
_SAMPLE = 64
# A word that is in more texts than this does not tell them apart.
_COMMON = 8
_COMPARED = 3


def words_in(text: str) -> list[str]:
    return re.findall(r"\w+", folded(text))


def _sample(text: str) -> list[int]:
    return heapq.nsmallest(_SAMPLE, {crc32(word.encode()) for word in words_in(text)})


def _likeness(one: list[int], other: list[int]) -> float:
    either = sorted({*one, *other})[:_SAMPLE]
    both = len(set(either).intersection(one, other))
    return 2 * both / (len(either) + both)


def alike_pairs(old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[tuple[str, str, float]]:
    """Yields the keys of each old and new text that are somewhat alike, and their likeness. No key is in two pairs."""
    if not (old and new):
        return
    samples, by_word = {key: _sample(text) for key, text in old.items()}, defaultdict(list)
    for key, sample in samples.items():
        for word in sample:
            by_word[word].append(key)
    pairs = []
    for new_key, text in new.items():
        sample = _sample(text)
        votes = Counter(key for word in sample if len(by_word[word]) <= _COMMON for key in by_word[word])
        pairs += [(key, new_key, _likeness(samples[key], sample)) for key, _ in votes.most_common(_COMPARED)]
    taken_old, taken_new = set[str](), set[str]()
    for old_key, new_key, likeness in sorted(pairs, key=lambda pair: -pair[2]):
        if likeness >= SOMEWHAT_ALIKE and old_key not in taken_old and new_key not in taken_new:
            taken_old.add(old_key)
            taken_new.add(new_key)
            yield old_key, new_key, likeness
