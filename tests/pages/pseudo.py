"""Make up a language with no Latin letter in it, so that any word left in English stands out."""

import re

from operations.translation import catalog

LANGUAGE, LOCALE = "ja", "ja-JP"  # Django's own texts, and dates, then have no Latin letter either.
KEPT_OR_LETTER = re.compile(r"(%\(\w+\)s|\{\w+\}|<[^>]+>)|[A-Za-z]")
WIDE = ord("Ａ") - ord("A")
NOT_WORDS = re.compile(
    r"\S+@\S+|\w+://\S+|\b[A-Z0-9]{3,}\b|Head Table|Excel|Redis|SQLite|Postgre\w+"
    r"|\d\s[KMGT]B|\b(worker|beat)$"
)


def pseudo(text):
    return KEPT_OR_LETTER.sub(lambda found: found[1] or chr(ord(found[0]) + WIDE), text)


def install(folder):
    texts = catalog.updated(LANGUAGE)
    for each in filter(lambda message: message.id, texts):
        each.string = (pseudo(each.id[1]),) if each.pluralizable else pseudo(each.id)
    assert catalog.faults(texts) == []
    catalog.save(texts, folder / "locale" / LANGUAGE / "LC_MESSAGES" / "django.po")


def english_in(text):
    return set(re.findall(r"[A-Za-z]{2,}", NOT_WORDS.sub("", text)))
