"""Lists what a program may rely on. For a release, run `python PATH/TO/listing.py > names.json` in its checkout."""

import ast
import inspect
import json
import os
import sys
from importlib import import_module
from pathlib import Path

PACKAGES = ("campaigns", "rolls", "darkreach_site")


def arguments_of(function):
    """As they are written, without types or values: `a`, `b=`, `*rest`, `**more`, and `*c` or `*d=` after a star."""
    stars = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
    return [
        f"{stars[one.kind.name]}..."
        if one.kind.name in stars
        else "*" * (one.kind is one.KEYWORD_ONLY) + one.name + "=" * (one.default is not one.empty)
        for one in inspect.signature(function).parameters.values()
    ]


def _defined_in(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign) or (isinstance(node, ast.AnnAssign) and node.value):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            listed = (one for target in targets for one in getattr(target, "elts", [target]))
            yield from ((one.id, node) for one in listed if isinstance(one, ast.Name))


def _names(owner, body, prefix=""):
    """Each function with its arguments, and each class, property or constant with None."""
    for name, node in _defined_in(body):
        is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        if (name.startswith("_") and name != "__init__") or not hasattr(owner, name) or (prefix and not is_function):
            continue
        value = getattr(owner, name)
        yield prefix + name, arguments_of(value) if is_function and callable(value) else None
        if isinstance(node, ast.ClassDef):
            yield from _names(value, node.body, f"{name}.")
            fields = getattr(value, "model_fields", None) or getattr(value, "_fields", ())
            yield from ((f"{name}.{field}", None) for field in fields)


def modules():
    found = {}
    for path in sorted(path for package in PACKAGES for path in Path(package).rglob("*.py")):
        name = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        found[name] = dict(_names(import_module(name), ast.parse(path.read_text()).body))
    return found


def routes():
    from django.urls import URLResolver, get_resolver

    def walk(patterns, prefix):
        for one in patterns:
            route = prefix + str(one.pattern)
            yield from walk(one.url_patterns, route) if isinstance(one, URLResolver) else [[route, one.name]]

    sockets = import_module("campaigns.live.routing").socket_routes
    return [*walk(get_resolver().url_patterns, ""), *walk(sockets, "")]


def actions():
    """For each game, every `do-NAME` and whether a player may send it."""
    registry = import_module("campaigns.actions.base")
    names = sorted({name for _, name in registry.ACTIONS})
    return {
        game: {name: found.for_players for name in names if (found := registry.find_action(game, name))}
        for game in ("darkreach", "reckoning")
    }


def flags():
    from django.core.management import get_commands, load_command_class

    found = {}
    for name, app in sorted(get_commands().items()):
        if app in PACKAGES:
            options = load_command_class(app, name).create_parser("darkreach", name)._actions
            found[name] = [word for option in options for word in option.option_strings or [option.dest]]
    return found


if __name__ == "__main__":
    import django

    sys.path[0] = os.getcwd()
    os.environ["DJANGO_SETTINGS_MODULE"] = "darkreach_site.settings"
    django.setup()
    listed = {"modules": modules(), "routes": routes(), "actions": actions(), "flags": flags()}
    parts = (
        f' "{part}": {json.dumps(found)}'
        if part == "routes"
        else f' "{part}": {{\n' + ",\n".join(f'  "{key}": {json.dumps(found[key])}' for key in found) + "\n }"
        for part, found in listed.items()
    )
    print("{\n" + ",\n".join(parts) + "\n}")
