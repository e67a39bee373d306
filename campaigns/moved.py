"""Released names that have moved. Programs may use them for ever; the project's own code never does."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# From the released name to today's. A module is `a.b`, and something in a module is `a.b:name`.
MOVED = {
    "campaigns.access": "campaigns.seating.access",
    "campaigns.actions.log": "campaigns.actions.undoing",
    "campaigns.actions.settings": "campaigns.actions.campaign",
    "campaigns.addresses": "campaigns.seating.addresses",
    "campaigns.buttons": "campaigns.display.buttons",
    "campaigns.calls": "campaigns.throws.asking",
    "campaigns.cards": "campaigns.display.cards",
    "campaigns.dice": "campaigns.throws.dice",
    "campaigns.errors": "campaigns.basics.refusals",
    "campaigns.forms.campaign": "campaigns.views.home_forms",
    "campaigns.forms.rendering": "campaigns.forms.renderer",
    "campaigns.founding": "campaigns.seating.founding",
    "campaigns.games.base": "campaigns.seam.game",
    "campaigns.games.real_dice": "campaigns.throws.real_dice",
    "campaigns.journal.transaction": "campaigns.live.transaction",
    "campaigns.keys": "campaigns.basics.keys",
    "campaigns.limits": "campaigns.basics.limits",
    "campaigns.links": "campaigns.seating.links",
    "campaigns.log": "campaigns.journal.log",
    "campaigns.memo": "campaigns.basics.memo",
    "campaigns.models.log": "campaigns.models.entry",
    "campaigns.notices": "campaigns.state.notices",
    "campaigns.pictures": "campaigns.display.pictures",
    "campaigns.pieces": "campaigns.state.pieces",
    "campaigns.prose": "campaigns.display.prose",
    "campaigns.recap": "campaigns.display.recap",
    "campaigns.rendering": "campaigns.display.rendering",
    "campaigns.roll": "campaigns.state.roll_record",
    "campaigns.rolling": "campaigns.throws.throwing",
    "campaigns.table": "campaigns.state.table",
    "campaigns.templatetags.reckoning": "campaigns.games.reckoning.tags",
    "campaigns.templatetags.table": "campaigns.templatetags.builtin",
    "campaigns.throttle": "campaigns.seating.throttle",
    "campaigns.transfer.effects": "campaigns.transfer.effect_checks",
    "campaigns.transfer.prompts": "campaigns.transfer.prompt_checks",
    "campaigns.viewers": "campaigns.state.viewers",
}


def _places(released: str) -> tuple[str, str]:
    """Today's path of the module in which a program looks for this name, and the name."""
    module, _, name = released.partition(":") if ":" in released else released.rpartition(".")
    return MOVED.get(module, module), name


_MISSED = {_places(released): today for released, today in MOVED.items()}
_MISSING_SOME = {module for module, _ in _MISSED}


def find_moved(module: str, name: str) -> Any:
    """As a module's `__getattr__`, so that nothing is imported until it is asked for."""
    if (module, name) not in _MISSED:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return resolve_name(_MISSED[module, name])


class _SameModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


class _WithMovedNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(find_moved, module.__name__)


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, _SameModule())
        if name in _MISSING_SOME and (spec := PathFinder.find_spec(name, path)):
            spec.loader = _WithMovedNames(name, str(spec.origin))
            return spec
        return None


def keep_released_names() -> None:
    sys.meta_path.insert(0, _Finder())
    vars(sys.modules["campaigns"])["__getattr__"] = partial(find_moved, "campaigns")
