"""Bringing things on to the stage and taking them off, and the lists by which scenes do that."""

from collections.abc import Iterator
from itertools import count, islice

from campaigns.basics import limits
from campaigns.journal.change import Change
from campaigns.state.pieces import Foe, Page, Scene, Staged
from campaigns.state.table import Table


def all_on_stage(table: Table) -> list[Staged]:
    return [piece for piece in table.held.values() if isinstance(piece, Staged) and piece.in_play]


def next_arrival(table: Table) -> int:
    return max((piece.arrived for piece in all_on_stage(table)), default=0) + 1


def copies_of(table: Table, page_key: str) -> list[Foe]:
    return [foe for foe in table.foes if foe.copy_of == page_key]


def bring_on(change: Change, piece: Staged, how_many: int = 1, arrival: int = 0) -> list[str]:
    """Returns the keys of what is now on the stage. Several of a foe are fresh copies, and its page stays unhurt."""
    arrival = arrival or next_arrival(change.table)
    if how_many == 1 or not isinstance(piece, Foe):
        change.set(piece, "in_play", True)
        change.set(piece, "arrived", arrival)
        return [piece.key]
    if piece.in_play and piece.key not in change.table.stage.pinned:
        change.set(piece, "in_play", False)
    same = {"real_name": piece.real_name, "picture": piece.picture, "revealed": piece.revealed, "arrived": arrival}
    names = islice(_free_names(change.table, piece.name), how_many)
    copies = [Foe(name=name, sheet=piece.sheet.unhurt(), copy_of=piece.key, **same) for name in names]
    for copy in copies:
        change.add(copy)
    return [copy.key for copy in copies]


def _free_names(table: Table, name: str) -> Iterator[str]:
    taken, stem = {foe.name for foe in table.foes}, name[: limits.NAME_LENGTH - len(" 5000")]
    return (numbered for number in count(1) if (numbered := f"{stem} {number}") not in taken)


def take_off(change: Change, piece: Staged) -> None:
    """A copy has no page to go back to, so it is gone."""
    if isinstance(piece, Page) and piece.copy_of:
        change.remove(piece)
    else:
        change.set(piece, "in_play", False)


def swap_stage(change: Change, scene: Scene) -> list[Staged]:
    """Takes off what the last scene brought on, and brings on what this one holds, which is returned."""
    stage, table = change.table.stage, change.table
    found = table.fetch([key for key, _ in scene.holds])
    coming = [(piece, how_many) for key, how_many in scene.holds if isinstance(piece := found.get(key), Staged)]
    staying = {*stage.pinned, *(piece.key for piece, _ in coming)}
    for piece in all_on_stage(table):
        if piece.key in stage.brought and piece.key not in staying:
            take_off(change, piece)
    arrival = next_arrival(table)
    brought = [key for piece, how_many in coming for key in bring_on(change, piece, how_many, arrival)]
    still_pinned = [key for key in stage.brought if key in stage.pinned and key not in brought]
    change.set(stage, "brought", brought + still_pinned)
    return [piece for piece, _ in coming]


def hold(change: Change, scene: Scene, piece: Staged, how_many: int = 1) -> None:
    """Puts it on a scene's list or, with none, takes it off. The open scene brings on what is new to it at once."""
    had = dict(scene.holds).get(piece.key, 0)
    if had and how_many:
        change.apply(scene, "holds", "swap", [piece.key, had], [piece.key, how_many])
    else:
        change.apply(scene, "holds", "include" if how_many else "exclude", [piece.key, how_many or had])
    if how_many and not had and scene.key == change.table.stage.scene:
        for key in bring_on(change, piece, how_many):
            change.apply(change.table.stage, "brought", "include", key)


def follow_page(change: Change, before: Page) -> None:
    """After a page has changed, its copies on the stage get its names and its picture."""
    page = change.table.get(Page, before.key)
    for copy in copies_of(change.table, page.key):
        name = page.name + copy.name.removeprefix(before.name) if copy.name.startswith(before.name) else copy.name
        fields = {"name": name[: limits.NAME_LENGTH], "real_name": page.real_name}
        for path, value in (fields | ({"picture": page.picture} if page.picture != before.picture else {})).items():
            if value != getattr(copy, path):
                change.set(copy, path, value)
