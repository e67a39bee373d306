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
    "campaigns.access:audience_of": "campaigns.state.sight:audience_of",
    "campaigns.actions.clues:EditNotepad": "campaigns.actions.pages:EditNotepad",
    "campaigns.actions.clues:SendMessage": "campaigns.actions.messages:SendMessage",
    "campaigns.actions.clues:ShareMessage": "campaigns.actions.messages:ShareMessage",
    "campaigns.actions.clues:audience_field": "campaigns.actions.base:audience_field",
    "campaigns.cards:folded": "campaigns.basics.folding:folded",
    "campaigns.cards:searchable_words": "campaigns.journal.wording:searchable_words",
    "campaigns.cards:sentence": "campaigns.journal.wording:sentence",
    "campaigns.cards:verdict_of": "campaigns.journal.wording:verdict_of",
    "campaigns.founding:DEMO_LIFE": "campaigns.actions.expiry:DEMO_LIFE",
    "campaigns.founding:expire_demos": "campaigns.actions.expiry:expire_demos",
    "campaigns.games.base:Fields": "campaigns.forms.fields:Fields",
    "campaigns.games.base:Option": "campaigns.seam.rolling:Option",
    "campaigns.games.base:Picks": "campaigns.state.picks:Picks",
    "campaigns.games.base:Rolling": "campaigns.seam.rolling:Rolling",
    "campaigns.games.base:Standing": "campaigns.seam.rolling:Standing",
    "campaigns.games.darkreach.intrusion:PrepareIntrusion": "campaigns.actions.events:PrepareEvent",
    "campaigns.games.darkreach.intrusion:prepared": "campaigns.actions.events:pending_events",
    "campaigns.games.reckoning.danger:PrepareEvent": "campaigns.actions.events:PrepareEvent",
    "campaigns.games.reckoning.foundry_items:Fields": "campaigns.games.reckoning.foundry_items:ItemValues",
    "campaigns.games.reckoning.foundry_items:Item": "campaigns.games.reckoning.foundry_items:FoundryItem",
    "campaigns.games.reckoning.foundry_items:Items": "campaigns.games.reckoning.foundry_items:FoundryItems",
    "campaigns.games.reckoning.foundry_values:folded": "campaigns.games.reckoning.foundry_values:squeezed",
    "campaigns.games.reckoning.opposed:FoeAttack": "campaigns.games.reckoning.foe_rolls:FoeAttack",
    "campaigns.games.reckoning.opposed:FoeRoll": "campaigns.games.reckoning.foe_rolls:FoeRoll",
    "campaigns.games.reckoning.opposed:PLAIN_POOL": "campaigns.games.reckoning.foe_rolls:PLAIN_POOL",
    "campaigns.games.reckoning.opposed:UNNAMED_POOL": "campaigns.games.reckoning.foe_rolls:UNNAMED_POOL",
    "campaigns.games.reckoning.pools:refusing": "campaigns.games.reckoning.pools:drive_barred_by",
    "campaigns.journal.replay:BATCH": "campaigns.journal.timeline:BATCH",
    "campaigns.journal.replay:FIRST_BATCH": "campaigns.journal.timeline:FIRST_BATCH",
    "campaigns.live.regions:Context": "campaigns.live.regions:ContextOf",
    "campaigns.log:draw_log": "campaigns.display.cards:draw_log",
    "campaigns.models.quick:request_was_done": "campaigns.retired:request_was_done",
    "campaigns.notices:PRESENTERS": "campaigns.display.presenters:PRESENTERS",
    "campaigns.notices:Presenter": "campaigns.display.presenters:Presenter",
    "campaigns.notices:hunter_name": "campaigns.display.presenters:hunter_name",
    "campaigns.notices:notice_of": "campaigns.display.presenters:notice_of",
    "campaigns.notices:presents": "campaigns.display.presenters:presents",
    "campaigns.pictures:BadPicture": "campaigns.display.photos:BadPicture",
    "campaigns.pictures:FORMATS": "campaigns.display.photos:FORMATS",
    "campaigns.pictures:reencode": "campaigns.display.photos:reencode",
    "campaigns.pieces:EVERYONE": "campaigns.state.viewers:EVERYONE",
    "campaigns.pieces:GM_ONLY": "campaigns.state.viewers:GM_ONLY",
    "campaigns.pieces:Key": "campaigns.basics.keys:Key",
    "campaigns.pieces:KeyOrNone": "campaigns.basics.keys:KeyOrNone",
    "campaigns.pieces:Prompt": "campaigns.state.prompts:Prompt",
    "campaigns.recap:CHART_HEIGHT": "campaigns.display.figures:CHART_HEIGHT",
    "campaigns.recap:CHART_WIDTH": "campaigns.display.figures:CHART_WIDTH",
    "campaigns.recap:Chapter": "campaigns.display.recap:ToldScene",
    "campaigns.recap:TOLD_KINDS": "campaigns.retired:TOLD_KINDS",
    "campaigns.roll:FOE_ROLL": "campaigns.journal.kinds:FOE_ROLL",
    "campaigns.roll:HUNTER_ROLL": "campaigns.journal.kinds:HUNTER_ROLL",
    "campaigns.roll:LOOSE_ROLL": "campaigns.journal.kinds:LOOSE_ROLL",
    "campaigns.games.darkreach.harm:ApplyStakes": "campaigns.games.darkreach.defying:ApplyStakes",
    "campaigns.games.darkreach.harm:DefyDanger": "campaigns.games.darkreach.defying:DefyDanger",
    "campaigns.roll:roll_of": "campaigns.journal.wording:roll_of",
    "campaigns.table:table_of": "campaigns.state.cache:table_of",
    "campaigns.table:tables": "campaigns.state.cache:tables",
    "campaigns.templatetags.drawings:icon": "campaigns.display.drawings:icon",
    "campaigns.templatetags.drawings:mini_clock": "campaigns.games.darkreach.tags:mini_clock",
    "campaigns.templatetags.drawings:niche": "campaigns.games.reckoning.tags:niche",
    "campaigns.templatetags.drawings:rose_clock": "campaigns.games.darkreach.tags:rose_clock",
    "campaigns.templatetags.drawings:thrown_die": "campaigns.games.reckoning.tags:thrown_die",
    "campaigns.templatetags.drawings:tracker_die": "campaigns.games.reckoning.tags:tracker_die",
    "campaigns.transfer.contents:FIXTURES": "campaigns.retired:FIXTURES",
    "campaigns.transfer.contents:JUDGED_ROLLS": "campaigns.journal.kinds:JUDGED_ROLLS",
    "campaigns.transfer.contents:can_leave": "campaigns.retired:can_leave",
    "campaigns.transfer.prompts:FOLLOWS": "campaigns.retired:FOLLOWS",
    "campaigns.transfer.prompts:Picks": "campaigns.state.picks:Picks",
    "campaigns.transfer.prompts:Terms": "campaigns.rules.documents:OpenDict",
    "campaigns.transfer.records:Attack": "campaigns.games.reckoning.kinds:Attack",
    "campaigns.transfer.records:EntryData": "campaigns.models.entry_data:EntryData",
    "campaigns.transfer.records:Manifest": "campaigns.transfer.records:CampaignRecord",
    "campaigns.transfer.records:MessageState": "campaigns.models.entry_data:MessageState",
    "campaigns.transfer.records:SEAT_FIELDS": "campaigns.retired:SEAT_FIELDS",
    "campaigns.transfer.records:SEAT_TOPIC": "campaigns.journal.topics:RETURN",
    "campaigns.transfer.records:Text": "campaigns.models.entry_data:Text",
    "campaigns.views.history:KINDS": "campaigns.retired:KINDS",
    "campaigns.views.history:recap": "campaigns.views.recap:recap",
    "campaigns.views.home:CODE_LETTERS": "campaigns.views.tv:CODE_LETTERS",
    "campaigns.views.home:take_gm_seat": "campaigns.views.hosting:take_gm_seat",
    "campaigns.views.home:tv": "campaigns.views.tv:tv",
    "campaigns.views.lobby:Guest": "campaigns.seating.guests:Guest",
    "campaigns.views.lobby:NO_INVITE": "campaigns.seating.guests:NO_INVITE",
    "campaigns.views.reference:DarkreachExplorer": "campaigns.games.darkreach.explorer:DarkreachExplorer",
    "campaigns.views.reference:EXPLORERS": "campaigns.forms.explorer:EXPLORERS",
    "campaigns.views.reference:Explorer": "campaigns.forms.explorer:Explorer",
    "campaigns.views.reference:ReckoningExplorer": "campaigns.games.reckoning.explorer:ReckoningExplorer",
}
# For `{% load NAME %}`, which Django does not look up as an import.
MOVED_TAGS = {"table": "campaigns.templatetags.builtin", "reckoning": "campaigns.templatetags.drawings"}


def _places(released: str) -> tuple[str, str]:
    """Today's path of the module in which a program looks for this name, and the name."""
    module, _, name = released.partition(":") if ":" in released else released.rpartition(".")
    return MOVED.get(module, module), name


_MISSED = {_places(released): today for released, today in MOVED.items()}
_MISSING_SOME = {module for module, _ in _MISSED}


def find_moved(module: str, name: str) -> Any:
    """As a module's `__getattr__`, so that nothing is imported until it is asked for."""
    if name == "__all__":
        return _starred(module)
    if (module, name) not in _MISSED:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return resolve_name(_MISSED[module, name])


def _starred(module: str) -> list[str]:
    """What `from module import *` gives."""
    moved = [name for (place, name), today in _MISSED.items() if place == module and ":" in today]
    return [*(name for name in vars(sys.modules[module]) if not name.startswith("_")), *moved]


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
