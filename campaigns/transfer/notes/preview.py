"""A plan in words, for a page or a terminal."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from campaigns.core.util.keys import fingerprint
from campaigns.transfer.notes.lines import Line
from campaigns.transfer.notes.plan import Plan
from campaigns.transfer.notes.questions import Question
from campaigns.transfer.reading import printable


class Shelf(NamedTuple):
    """One folder of the preview."""

    path: str
    chosen: str
    lines: list[Line]
    left_out: list[tuple[str, str]]

    @property
    def field(self) -> str:
        return field_of(self.path)

    @property
    def asks(self) -> bool:
        return any(line.clashes or any(one.given or one.is_a_pick for one in line.questions) for line in self.lines)

    @property
    def has_notes(self) -> bool:
        return bool(self.lines or self.chosen)

    @property
    def kinds(self) -> str:
        counts = Counter(line.kind for line in self.lines)
        words = [
            f"{count:,} people" if kind == "person" and count > 1 else _counted(count, kind)
            for kind, count in counts.items()
        ]
        others = {"removed here": sum(line.stays_removed for line in self.lines), "left out": len(self.left_out)}
        return ", ".join([*words, *(f"{count:,} {fate}" for fate, count in others.items() if count)])


def field_of(folder: str) -> str:
    return f"folder-{fingerprint(folder)}"


def shelves_of(plan: Plan) -> list[Shelf]:
    shelves: dict[str, Shelf] = {}

    def shelf(path: str) -> Shelf:
        folder = path.rpartition("/")[0]
        return shelves.setdefault(folder, Shelf(folder, plan.choices.kinds.get(folder, ""), [], []))

    for line in plan.lines:
        shelf(line.file.path).lines.append(line)
    for path, why in sorted(plan.left_out.items()):
        shelf(path).left_out.append((path.rpartition("/")[2], why))
    return sorted(shelves.values(), key=lambda one: one.path.casefold())


def summary_of(plan: Plan) -> str:
    clues, pictures = sum(line.clues for line in plan.lines), len(set(plan.pictures.keys.values()))
    fates = ", ".join(f"{count:,} {fate}" for fate, count in plan.fates.items())
    parts = [
        f"{_counted(len(plan.lines), 'note')}{f' ({fates})' * bool(fates)}",
        *[_counted(clues, "hidden clue")] * bool(clues),
        *[_counted(pictures, "picture")] * bool(pictures),
        *[f"{_counted(len(plan.left_out), 'file')} left out"] * bool(plan.left_out),
    ]
    return f"{', '.join(parts)}."


def kept_titles(plan: Plan) -> list[str]:
    """Of the pages for which an edit in the file gives way to one made here."""
    asked = () if plan.choices.replaces_all else plan.lines
    return [line.title for line in asked if line.clashes and line.mark not in plan.choices.replacing]


def pressing_questions(plan: Plan) -> list[Question]:
    return [question for line in plan.lines for question in line.questions if question.is_pressing]


def _question_as_text(question: Question) -> Iterator[str]:
    yield f"    {question.words}"
    yield from (f"      {side.caption}: {side.words or 'a picture'}" for side in question.sides)
    for answer in question.answers:
        yield f"      [x] {answer.label}" if answer.is_given else f"      [ ] {answer.label}: give --tick {answer.mark}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def as_text(plan: Plan) -> str:
    lines = []
    for line in plan.lines:
        lines.append(f"{line.kind:<8} {line.title or line.file.stem}  ({line.fate}: {line.file.path})")
        whose = "the file’s is taken" if plan.choices.replaces_all else "yours is kept, unless you give --replace"
        lines += [f"    Changed on both sides: {', '.join(line.clashes)}; {whose}."] * bool(line.clashes)
        lines += ["    Players know it, and see what they may of the change."] * (line.is_known and line.is_changed)
        lines += [f"    {remark}" for remark in line.remarks]
        lines += (words for question in line.questions for words in _question_as_text(question))
    lines += ["", "Left out:"] * bool(plan.left_out) + [
        f"  {path}: {why}" for path, why in sorted(plan.left_out.items())
    ]
    return "\n".join(map(printable, (*lines, "", summary_of(plan))))
