"""Write and read the archive: a zip of each table as JSON lines, and the site's own files.

Its manifest has the format's number, the migrations that the rows fit, and each part's SHA-256.
"""

import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

FORMAT = 1
MANIFEST, KEYS = "manifest.json", "secret_keys"
TRANSLATION = r"locale/\w[\w@-]*/LC_MESSAGES/django\.[pm]o"
PART = re.compile(rf"tables/\w+\.jsonl|uploads/\w[\w.]*|{TRANSLATION}|{KEYS}")
DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    TypeError,
    ValueError,
    NotImplementedError,
    RuntimeError,
)

Migration = tuple[str, str]


class BadArchive(Exception):
    pass


def is_a_backup(path: Path) -> bool:
    with suppress(*DAMAGE), ZipFile(path) as archive:
        return {MANIFEST, KEYS} <= set(archive.namelist())
    return False


class Writer:
    """A writer adds parts to a new archive, and then the manifest with their hashes."""

    def __init__(self, path: Path) -> None:
        self.zip, self.digests = ZipFile(path, "w", ZIP_DEFLATED), dict[str, str]()

    def add(self, name: str, chunks: Iterable[bytes]) -> None:
        digest = sha256()
        with self.zip.open(name, "w", force_zip64=True) as part:
            for chunk in chunks:
                digest.update(chunk)
                part.write(chunk)
        self.digests[name] = digest.hexdigest()

    def finish(self, migrations: Iterable[Migration], made_at: str) -> None:
        manifest = {
            "format": FORMAT,
            "made_at": made_at,
            "migrations": sorted(migrations),
            "parts": self.digests,
        }
        self.zip.writestr(MANIFEST, json.dumps(manifest, indent=1))


@dataclass(frozen=True, slots=True)
class Archive:
    zip: ZipFile
    migrations: list[Migration]
    parts: list[str]

    def lines(self, name: str) -> Iterator[Any]:
        """Yield the parsed JSON lines of one part."""
        with self.zip.open(name) as part:
            yield from map(json.loads, part)


def open_archive(path: Path) -> Archive:
    """Open an archive, or raise `BadArchive`.

    Every part is read and checked here, before anything is done with it.
    """
    try:
        archive = ZipFile(path)
        manifest = json.loads(archive.read(MANIFEST))
        if manifest["format"] > FORMAT:
            raise BadArchive("It was made by a newer Head Table. Upgrade this one first.")
        for name, digest in dict(manifest["parts"]).items():
            with archive.open(name) as part:
                if not PART.fullmatch(name) or file_digest(part, "sha256").hexdigest() != digest:  # type: ignore[call-overload]
                    raise BadArchive(f"It is damaged: {name} is not as it was written.")
        migrations = [(str(app), str(name)) for app, name in manifest["migrations"]]
    except OSError as error:
        raise BadArchive(f"It cannot be read: {error.strerror or 'it is damaged'}.") from error
    except DAMAGE as error:
        raise BadArchive("It is damaged, or is not a Head Table backup.") from error
    return Archive(archive, migrations, list(manifest["parts"]))
