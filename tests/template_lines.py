"""Fails when templates have lines that are too long to review. `make lint` runs it."""

import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
LONG, LONGEST = 120, 200
SHARE_THAT_MAY_BE_LONG = 0.01  # A template tag cannot be split across lines.


def template_files():
    """List every template of the project, for pages and for mail."""
    patterns = ("[!.]*/templates/**/*.*", "[!.]*/*/templates/**/*.*")
    return sorted(path for pattern in patterns for path in ROOT.glob(pattern))


def faults(lengths):
    """List the lines at fault, given the length of each line by its place."""
    long = {place: length for place, length in lengths.items() if length > LONG}
    limit = LONG if len(long) > SHARE_THAT_MAY_BE_LONG * len(lengths) else LONGEST
    return [f"{place}: {length} > {limit}" for place, length in long.items() if length > limit]


if __name__ == "__main__":
    found = faults(
        {
            f"{path.relative_to(ROOT)}:{number}": len(line)
            for path in template_files()
            for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        }
    )
    sys.exit("\n".join(found) or None)
