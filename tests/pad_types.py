"""Writes the pad's declared state as TypeScript, or with --check fails if that file is stale."""

import sys
from pathlib import Path
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints, is_typeddict

from games.nights.display import types

FILE = Path(__file__).parent.parent / "games/nights/static/nights/pad/state.d.ts"
HEADING = "// `make format` writes this file from games/nights/display/types.py. Do not edit it.\n"
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def as_typescript(kind):
    """Write one Python type as TypeScript."""
    origin = get_origin(kind)
    parts = [as_typescript(each) for each in get_args(kind) if each is not ...]
    if origin in (Union, UnionType):
        return " | ".join(parts)
    if origin in (list, tuple, dict):
        return f"{'Record' if origin is dict else 'Array'}<{', '.join(parts)}>"
    return kind.__name__ if is_typeddict(kind) else PLAIN[kind]


def interface(shape):
    """Write one TypedDict as an interface."""
    fields = (
        f"  {name}{'?' * (name in shape.__optional_keys__)}: {as_typescript(kind)};\n"
        for name, kind in get_type_hints(shape).items()
    )
    return f"\ninterface {shape.__name__} {{\n{''.join(fields)}}}\n"


if __name__ == "__main__":
    text = HEADING + "".join(map(interface, filter(is_typeddict, vars(types).values())))
    if "--check" not in sys.argv:
        FILE.write_text(text)
    elif FILE.read_text() != text:
        sys.exit(f"{FILE.name} no longer matches the Python. Run `make format`.")
