import os
import sys
import traceback
from argparse import ArgumentParser, Namespace
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import psycopg

from benchmarks.figures import Figure, held_against, table
from benchmarks.running import EMBEDDED, PARTS, SERVERS, run


def options() -> Namespace:
    parser = ArgumentParser("python -m benchmarks", description="Measures Head Table on loopback.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--only", choices=[SERVERS, EMBEDDED], help="one way of running the site")
    parser.add_argument(
        "--pretix", type=Path, help="a virtual environment with pretix and gunicorn"
    )
    chosen = parser.parse_args()
    if unknown := set(chosen.parts) - set(PARTS):
        parser.error(f"There is no part named {unknown.pop()}.")
    if chosen.pretix and not (chosen.pretix / "bin" / "gunicorn").exists():
        parser.error(f"{chosen.pretix} is not a virtual environment with gunicorn in it.")
    if chosen.only != EMBEDDED:
        try:
            psycopg.connect(os.environ["DATABASE_URL"], connect_timeout=5).close()
        except psycopg.Error as error:
            parser.error(f"PostgreSQL does not answer: {error}")
    return chosen


def measured_apart(part: str, way: str, pretix: Path | None) -> list[Figure]:
    """Run a part in a process of its own, since Django can be set up for only one site in each."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(run, part, way, pretix).result()


def main() -> None:
    os.environ.setdefault("DATABASE_URL", "postgres://postgres@127.0.0.1:5432/postgres")
    os.environ.setdefault("REDIS_URL", "redis://127.0.0.1:6379/0")
    chosen = options()
    figures: dict[str, list[Figure]] = {}
    failed: list[str] = []
    try:
        for way in [chosen.only] if chosen.only else [SERVERS, EMBEDDED]:
            for part in chosen.parts or PARTS:
                try:
                    measured = measured_apart(part, way, chosen.pretix)
                except Exception:  # One part's fault must not cost the rest of an hour's run.
                    traceback.print_exc()
                    failed.append(f"{part} ({way})")
                    continue
                if way == EMBEDDED:
                    measured = [held_against(each, figures.get(SERVERS, [])) for each in measured]
                figures.setdefault(way, []).extend(measured)
    finally:
        print(table(figures))
    if failed:
        sys.exit(f"These parts did not finish: {', '.join(failed)}.")
    sys.exit(any(each.is_missed for row in figures.values() for each in row))


if __name__ == "__main__":
    main()
