import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from core.players.matching import player_for
from core.players.names import PLAIN_LETTERS, make_distinct, search_key, short_name


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Maria Garcia", "Maria G."),
        ("Mary Ann de la Cruz", "Mary C."),
        ("Cher", "Cher"),
        ("Sam Ortiz, Jr.", "Sam O."),
        ("Ana Reyes (host)", "Ana R."),
        ("Player 12", "Player 12"),
        ("Ana Reyes 5551234567", "Ana R."),
        ("maria@example.com", "maria"),
        ("王芳", "王芳"),
    ],
)
def test_the_public_sees_a_short_name(name, short):
    assert short_name(name) == short


def test_alike_names_are_told_apart():
    assert make_distinct(["Ana", "ana", "Ana (2)", "Ana"]) == [
        "Ana",
        "ana (3)",
        "Ana (2)",
        "Ana (4)",
    ]


def test_the_same_name_and_address_are_one_player_at_one_venue(cast):
    first = player_for(cast.venue, "Zoë O'Neil", "zoe@example.com")
    assert player_for(cast.venue, "ZOE\u0308  O’Neil", "Zoe@Example.com") == first
    assert player_for(cast.venue, "Max O'Neil", "zoe@example.com") != first
    assert player_for(cast.other_venue, "Zoë O'Neil", "zoe@example.com") != first


def test_a_name_alone_merges_nobody(cast):
    assert player_for(cast.venue, "Ana") != player_for(cast.venue, "Ana")


def test_an_unnamed_guest_goes_by_her_bookers_first_name():
    assert short_name("Guest of Ruth Olsen") == "Ruth’s guest"
    assert short_name("Guest of ruth@example.com") == "ruth’s guest"


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Søren", "soren"),
        ("Łucja Đurić", "lucja duric"),
        ("Yılmaz", "YILMAZ"),
        ("Þóra Æ", "thora ae"),
    ],
)
def test_a_name_is_searched_without_strokes_and_ligatures(name, typed):
    assert search_key(name) == search_key(typed)


def test_the_browser_folds_the_same_letters():
    script = Path(finders.find("ui/find.js")).read_text()
    pairs = re.search(r'LETTERS = "(.*)";', script)[1].split()
    assert dict(each.split(":") for each in pairs) == PLAIN_LETTERS
