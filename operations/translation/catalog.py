"""Reads and writes a language's `.po` file, which a translator fills in, and its `.mo` file."""

import re
from contextlib import suppress
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po
from django.conf import settings
from django.utils.translation import to_locale

from operations.translation.extraction import extract_catalog
from operations.translation.rewording import reworded

SLOT = re.compile(r"%%|%\(\w+\)s|%|\{\w+\}")  # Python fills the first three, and scripts the last.


def path_for(language: str) -> Path:
    return Path(settings.LOCALE_PATHS[0], to_locale(language), "LC_MESSAGES", "django.po")


def updated(language: str) -> Catalog:
    """Return what has been translated so far, fitted to the texts that the site has now."""
    path = path_for(language)
    catalogue = Catalog(to_locale(language), project="Head Table", fuzzy=False)
    if path.exists():
        with path.open("rb") as file_:
            catalogue = read_po(file_, to_locale(language), abort_invalid=True)
    carry_over(catalogue)
    catalogue.update(extract_catalog(), no_fuzzy_matching=True)
    return catalogue


def carry_over(catalogue: Catalog) -> bool:
    """Give each reworded text the translation of its old words. Return whether any got one."""
    carried = False
    for old in list(catalogue):
        forms = tuple(map(reworded, _forms(old.id)))
        now = catalogue.get(forms[0], old.context)
        if old.id and any(_forms(old.string)) and not (now and any(_forms(now.string))):
            catalogue.delete(forms[0], old.context)
            new_id = forms if old.pluralizable else forms[0]
            catalogue.add(new_id, old.string, flags=old.flags, context=old.context)
            carried = True
    return carried


def carry_over_all() -> None:
    """Bring every stored translation over to the reworded texts, as after an upgrade.

    A file with a mistake in it is left for `headtable translation` to report.
    """
    for path in Path(settings.LOCALE_PATHS[0]).glob("*/LC_MESSAGES/django.po"):
        with suppress(OSError, PoFileError, UnicodeError, ValueError):
            with path.open("rb") as file:
                catalogue = read_po(file, path.parents[1].name, abort_invalid=True)
            if path.with_suffix(".mo").exists() and carry_over(catalogue) and not faults(catalogue):
                save(catalogue, path)


def faults(catalogue: Catalog) -> list[str]:
    """List the texts whose translation has a placeholder that nothing would fill."""
    return [_forms(each.id)[0] for each in catalogue if each.id and not _can_be_filled(each)]


def translated(catalogue: Catalog) -> int:
    return sum(all(_forms(each.string)) and not each.fuzzy for each in catalogue if each.id)


def save(catalogue: Catalog, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    for write, target in ((write_po, path), (write_mo, path.with_suffix(".mo"))):
        draft = target.with_suffix(".draft")
        with draft.open("wb") as file:
            write(file, catalogue)
        draft.replace(target)


def _can_be_filled(message: Message) -> bool:
    given = set(SLOT.findall(" ".join(_forms(message.id))))
    used = set(SLOT.findall(" ".join(_forms(message.string))))
    return not given or used <= given | {"%%"}


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]
