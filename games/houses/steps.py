"""Adds, moves and removes lines in what the editor posted, for a browser with no scripts.

`editor.js` does the same on the page. Neither saves anything.
"""

import re

from django.http import QueryDict

from games.houses.limits import MAX_PRIZES

PRIZE_FIELD = re.compile(r"prize-([0-9]{1,2})-(\w+)")
STEP = re.compile(r"(up|down|remove|remove_roll):([0-9]{1,2})")


def take_step(posted: QueryDict, step: str) -> None:
    """Change the posted fields as a button asks. With any step, or none, the lines are counted."""
    lines = _take_lines(posted)
    if step == "add_prize" and len(lines) < MAX_PRIZES:
        lines.append({"category": ""})
    elif found := STEP.fullmatch(step):
        verb, at = found[1], int(found[2])
        if verb == "remove_roll":
            for name in ("name", "dice", "unless_bunco"):
                posted[f"roll-{at}-{name}"] = ""
        elif at < len(lines):
            line = lines.pop(at)
            if verb != "remove":
                lines.insert(max(at - 1, 0) if verb == "up" else at + 1, line)
    for at, line in enumerate(lines):
        for name, value in line.items():
            posted[f"prize-{at}-{name}"] = value
    posted["prize-TOTAL_FORMS"], posted["prize-INITIAL_FORMS"] = str(len(lines)), "0"


def _take_lines(posted: QueryDict) -> list[dict[str, str]]:
    """Remove the prizes' fields from a post, and return them by line."""
    lines: dict[int, dict[str, str]] = {}
    for found in filter(None, map(PRIZE_FIELD.fullmatch, list(posted))):
        lines.setdefault(int(found[1]), {})[found[2]] = str(posted[found[0]])
        del posted[found[0]]
    return [lines[at] for at in sorted(lines)]
