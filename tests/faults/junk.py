"""Values that no form should hold, and ways to spoil a good one."""

MARKUP = "<xss"
NUMBERS = ["0", "-1", "1", "2", "5", "24", "25", "-24", "999", "1000", "-999", "2147483648", str(2**63), str(-(2**64))]
NUMBERS += ["9" * 400, "9" * 5000, "1e3", "1e999", "1.5", "1.0", "NaN", "inf", "-0", "+3", "0x10", "1_0", "٣", "²", "①"]
WORDS = ["", " ", "~", "on", "true", "false", "None", "null", "gm", "all", "other", "ask", "health", "__class__", "a.b"]
WORDS += ["\0", "a\0b", "\r\n", "a\r\nX-Header: 1", "\x1b[2J", "\u202e", "\u2028", "\ufeff", "\uffff", "İß", "🎲" * 90]
WORDS += [f"\"'>{MARKUP} a=1>", f"[a](javascript:1) {MARKUP}>", "{{ 7 }}{% x %}", "{0}{x}", "%s%(a)s%", "<!--id-->"]
WORDS += ["' OR ''='", "\\", "\\u0000", "../..", "//", "x" * 25, "x" * 81, "x" * 201, "word " * 1000, "x" * 20_001]
DOCUMENTS = ["{}", "[]", "[[]]", '""', '{"a":1}', "[" * 3000, '{"a":' * 2000, '["\\u0000"]', '"\\ud800"', "[1e999]"]
JUNK = NUMBERS + WORDS + DOCUMENTS
# What a JSON field's own keys are given.
JSON_JUNK = [
    "null",
    "true",
    "-1",
    "1.5",
    "1e999",
    "NaN",
    "9" * 30,
    "9" * 5000,
    '"x"',
    '"\\u0000"',
    '"\\ud800"',
    "[]",
    "{}",
]


def junk_like(rng, value, keys):
    """Junk, most often of the kind that the field expects. `keys` are real ones, of any kind and campaign."""
    if value.startswith("{") and ":" in value and rng.random() < 0.7:
        parts = value.split(":")
        place = rng.randrange(1, len(parts))
        rest = parts[place].partition(",")
        parts[place] = rng.choice(JSON_JUNK) + (rest[1] + rest[2] or "}")
        return ":".join(parts)
    if value.lstrip("-").isdigit() and rng.random() < 0.6:
        return rng.choice(NUMBERS)
    if rng.random() < (0.6 if value in keys else 0.1):
        return rng.choice(keys)
    return rng.choice(JUNK) if rng.random() < 0.85 else value + rng.choice(WORDS)


def spoil(rng, pairs, names, keys):
    """A copy of these (name, value) pairs with one replaced, dropped or doubled, or with one of `names` added."""
    pairs, how = list(pairs), rng.random()
    if not pairs or how < 0.15:
        return [*pairs, (rng.choice(names), junk_like(rng, "", keys))]
    place = rng.randrange(len(pairs))
    name, value = pairs[place]
    if how < 0.25:
        del pairs[place]
    elif how < 0.35:
        pairs.append((name, junk_like(rng, value, keys)))
    else:
        pairs[place] = (name, junk_like(rng, value, keys))
    return pairs
