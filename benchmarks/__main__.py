import os
import sys
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.figures import Figure, table
from benchmarks.running import EMBEDDED, PARTS, SERVERS, run


def main() -> None:
    parser = ArgumentParser("python -m benchmarks", description="Measures Head Table on loopback.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--only", choices=[SERVERS, EMBEDDED], help="one way of running the site")
    parser.add_argument(
        "--pretix", type=Path, help="a virtual environment with pretix and gunicorn"
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"There is no part named {unknown.pop()}.")
    os.environ.setdefault("DATABASE_URL", "postgres://postgres@127.0.0.1:5432/postgres")
    os.environ.setdefault("REDIS_URL", "redis://127.0.0.1:6379/0")
    figures: dict[str, list[Figure]] = {}
    for way in [options.only] if options.only else [SERVERS, EMBEDDED]:
        for part in options.parts or PARTS:
            # Each part has a site of its own, and Django can be set up only once in a process.
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                measured = process.submit(run, part, way, options.pretix).result()
            figures.setdefault(way, []).extend(measured)
    print(table(figures))
    sys.exit(any(each.is_missed for each in figures.get(SERVERS, [])))


if __name__ == "__main__":
    main()
