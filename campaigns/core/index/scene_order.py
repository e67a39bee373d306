"""The scenes in the GM's order."""

from django.db.models import Q, QuerySet

from campaigns.core.index.reader import Reader, Row
from campaigns.models import Listing

# The list includes this many scenes before the open one.
SCENES_BEFORE = 8


def in_order(reader: Reader) -> QuerySet[Listing]:
    return reader.listings().filter(section="scene").order_by("order", "pk")


def _after(scene: Listing) -> Q:
    return Q(order__gt=scene.order) | Q(order=scene.order, pk__gt=scene.pk)


def next_scene(gm: Reader) -> Row | None:
    """The first unplayed scene after the open one, or else the first unplayed scene of all."""
    scenes = in_order(gm)
    # Django writes `played=False` in a way for which SQLite uses no index.
    ahead, now = scenes.filter(played__in=[False]), scenes.filter(key=gm.table.stage.scene).first()
    found = (now and ahead.filter(_after(now)).first()) or ahead.first()
    return gm.rows([found])[0] if found else None


def around_now(gm: Reader, most: int) -> list[Row]:
    """All the scenes or, if there are more than `most`, those around the open one."""
    scenes = in_order(gm)
    now = scenes.filter(key=gm.table.stage.scene).first() or scenes.filter(played=True).last()
    place = scenes.exclude(_after(now)).count() if now else 0
    start = max(0, min(place - SCENES_BEFORE, scenes.count() - most))
    return gm.rows(scenes[start : start + most])
