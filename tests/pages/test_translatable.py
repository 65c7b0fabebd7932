"""Test that every text can be translated: in pages, in mail, and in what scripts write."""

import ast
import re
from gettext import GNUTranslations
from html.parser import HTMLParser

import pytest
from babel.messages import Catalog
from django.core.management import CommandError, call_command
from django.core.management.sql import emit_post_migrate_signal
from django.template.base import Lexer, TokenType
from django.utils import translation
from playwright.sync_api import expect

from core.audit.models import LogEntry
from core.venues.models import Venue
from operations.translation import catalog, extraction
from operations.translation.extraction import extract_catalog, sources
from operations.translation.rewording import reworded
from tests.journeys.pad import Pad
from tests.journeys.room import Room
from tests.pages import pseudo
from tests.pages.every_page import every_page
from tests.pages.pseudo import english_in
from tests.security.scene import Scene

SPOKEN = ("aria-label", "alt", "title", "placeholder")
FOR_SCRIPTS = re.compile(r"data-(text|done|waiting|offline|where|label|too-large|confirm|failed)")


class Words(HTMLParser):
    """Collect the words that a person reads or hears on a page.

    What she copies from a box, or picks as a zone, is not prose.
    """

    def __init__(self, page):
        super().__init__()
        self.words, self.skipping = set(), None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        is_code = named.get("name") == "time_zone" or "web-address" in named.get("class", "")
        if not self.skipping and (tag in ("script", "textarea", "code") or is_code):
            self.skipping = tag
        for name, value in attributes:
            if name in SPOKEN or FOR_SCRIPTS.fullmatch(name):
                self.words |= english_in(re.sub(r"\{\w+\}", "", value or ""))

    def handle_endtag(self, tag):
        self.skipping = None if tag == self.skipping else self.skipping

    def handle_data(self, data):
        self.words |= set() if self.skipping else english_in(data)


@pytest.fixture
def own_folder(settings, tmp_path):
    settings.LOCALE_PATHS = [tmp_path / "locale"]
    return tmp_path


@pytest.mark.embedded
def test_no_page_or_mail_has_a_word_of_english(cast, online, settings, own_folder, mailoutbox):
    pseudo.install(own_folder)
    settings.LANGUAGE_CODE = pseudo.LANGUAGE
    Venue.objects.update(locale=pseudo.LOCALE)
    Venue.objects.update(name=pseudo.pseudo("Bar"))
    with translation.override(pseudo.LANGUAGE):
        scene = Scene(cast, pseudo.pseudo)
        for typed in ("Tuesday bunco", "The Tap Room"):  # The log quotes the cast's own titles.
            LogEntry.objects.filter(params__icontains=typed).delete()
        pages = every_page(scene)
    left = {name: Words(html).words for name, (_path, html) in pages.items()}
    for mail in mailoutbox:
        written = Words(mail.alternatives[0].content).words
        left[mail.subject] = written | english_in(f"{mail.subject} {mail.body}")
    assert len(mailoutbox) > 3
    assert {name: words for name, words in left.items() if words} == {}


def test_no_branch_of_a_template_has_unmarked_words():
    left = {}
    for path in sources(".html", ".txt"):
        markup, is_marked = "", False
        template = re.sub(r"{% block html_attributes %}.*", "", path.read_text())
        for token in Lexer(template).tokenize():
            if token.token_type == TokenType.BLOCK and "blocktranslate" in token.contents:
                is_marked = not token.contents.startswith("end")
            is_text = token.token_type == TokenType.TEXT and not is_marked
            markup += token.contents if is_text else " "
        left |= {path.name: words} if (words := Words(markup).words) else {}
    assert left == {}


def test_no_refusal_or_flash_has_unmarked_words():
    says = re.compile(
        r"Refused|Invalid|Unreadable|ValidationError|RuleError|Malformed|messages\.\w+"
    )
    unmarked = [
        f"{path.name}: {text.value}"
        for path in sources(".py")
        for call in ast.walk(ast.parse(path.read_text()))
        if isinstance(call, ast.Call)
        for text in [
            *(call.args if says.search(ast.unparse(call.func)) else []),
            *(each.value for each in call.keywords if each.arg == "label"),
        ]
        if isinstance(text, ast.Constant) and re.match(r"[A-Z][a-z]+\b", str(text.value))
    ]
    assert unmarked == []


def test_no_text_is_marked_inside_an_f_string():
    """Check that no f-string marks a text. Before Python 3.12, Babel cannot see a call there."""
    marks = re.compile(r"_|n?p?gettext\w*")
    hidden = [
        f"{path.name}:{text.lineno}"
        for path in sources(".py")
        for text in ast.walk(ast.parse(path.read_text()))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call) and marks.fullmatch(ast.unparse(call.func))
    ]
    assert hidden == []


def test_contexts_plurals_and_trimmed_texts_are_found(tmp_path, monkeypatch):
    monkeypatch.setattr(extraction, "ROOT", tmp_path)
    (tmp_path / "core").mkdir()
    (tmp_path / "core" / "words.py").write_text(
        'pgettext("dice", "Roll")\npgettext_lazy("list", "Roll")\nngettext_lazy("a", "some", "n")'
    )
    (tmp_path / "core" / "page.html").write_text(
        """<p>It's (almost "time"
              {% blocktranslate trimmed %}
                Take your
                seat, {{ name }}
              {% endblocktranslate %}
            {% translate "Bell" context "noun" %}"""
    )
    assert {(each.context, each.id) for each in extraction.extract_catalog() if each.id} == {
        ("dice", "Roll"),
        ("list", "Roll"),
        (None, ("a", "some")),
        (None, "Take your seat, %(name)s"),
        ("noun", "Bell"),
    }


def test_no_script_has_words_of_its_own():
    prose = re.compile(r"""["'`][A-Z][a-z]+(?: [a-z]+|[.!?])""")
    found = {
        path.name: prose.findall(re.sub(r"//.*|/\*.*", "", path.read_text()))
        for path in sources(".js")
    }
    assert {name: words for name, words in found.items() if words} == {}


@pytest.mark.embedded
def test_what_scripts_write_is_translated(start_site, tmp_path, new_phone):
    pseudo.install(data := tmp_path / "data")
    site = start_site(
        "--no-sample", env={"HEADTABLE_DATA": str(data), "HEADTABLE_LANGUAGE": pseudo.LANGUAGE}
    )
    names = [pseudo.pseudo(f"Player {number}") for number in range(8)]
    room = Room(site, names, venue=pseudo.pseudo("Bar"), new_phone=new_phone)
    room.staff("PATCH", f"venues/{room.slug}/", {"locale": pseudo.LOCALE})
    room.staff("PATCH", room.path, {"title": pseudo.pseudo("Night")})
    screen = room.phone(room.start().night["screen_url"])
    pad = Pad(room.phone(room.table(1)["url"]))

    def check(page, selector):
        expect(page.locator(selector).first).to_be_visible()
        assert Words(page.content()).words == set(), selector

    pad.tap(1, "two")
    check(pad.page, "#undo-label")
    pad.key(1, "bunco").tap()
    check(pad.page, "#who-title")
    pad.page.locator("#who-choices button").first.tap()
    check(screen, "#cheer")
    check(pad.page, "#confirm")
    room.enter(2, type="totals", score=[9, 4])
    room.next()
    check(pad.page, "#moves li")
    pad.page.locator("#still-here button").tap()
    pad.page.locator("#open-menu").tap()
    check(pad.page, "#code")
    pad.page.keyboard.press("Escape")
    pad.page.context.set_offline(True)
    pad.tap(2, "one")
    check(pad.page, "#sending")


def test_a_translator_fills_in_a_file_and_the_site_speaks_it(own_folder, settings, capsys):
    call_command("translation", "de")
    path, text = catalog.path_for("de"), 'msgid "Book my seat"\nmsgstr "{}"'
    path.write_text(path.read_text().replace(text.format(""), text.format("Platz buchen")))
    call_command("translation", "de")
    assert re.search(r"\n1 of \d{4} texts are translated", capsys.readouterr().out)
    settings.LANGUAGE_CODE = "de"
    with translation.override("de"):
        assert translation.gettext("Book my seat") == "Platz buchen"

    text = 'msgid "Table %(number)s"\nmsgstr "{}"'
    path.write_text(path.read_text().replace(text.format(""), text.format("Tisch %(nummer)s")))
    with pytest.raises(CommandError, match=r"Nothing was changed.*Table %\(number\)s"):
        call_command("translation", "de")


def test_an_upgrade_keeps_what_was_translated_for_a_reworded_text(own_folder, db):
    old = Catalog("de")
    old.add("Colour", "Farbe")
    old.add("Figures", "Zahlen")
    catalog.save(old, catalog.path_for("de"))
    emit_post_migrate_signal(0, False, "default")
    with catalog.path_for("de").with_suffix(".mo").open("rb") as file:
        in_use = GNUTranslations(file)
    assert [in_use.gettext(each) for each in ("Color", "Reports")] == ["Farbe", "Zahlen"]
    assert catalog.updated("de")["Color"].string == "Farbe"


def test_the_site_spells_as_americans_do():
    texts = [each.id if isinstance(each.id, str) else each.id[0] for each in extract_catalog()]
    assert [each for each in texts if reworded(each) != each] == []
