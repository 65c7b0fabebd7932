"""Checks what a new kind of prize needs. `CONTRIBUTING.md` has the steps."""

from dataclasses import replace

import pytest

from games.houses.prize_choices import NEED_AN_OF, PrizeChoices
from games.prizes.wording import prize_purpose
from games.rules.cards import Card
from games.rules.errors import RuleError
from games.rules.house import HouseRules
from games.rules.leaders import Scores, leaders_of
from games.rules.presets import Customs
from games.rules.prizes import SPELLED_OUT, Category, Prize
from tests.games.houses.editing import save
from tests.running_site import CHECKOUT

# Someone here leads every kind of prize. Add a card if nobody leads yours.
CARDS = {"Mae": Card(6, 0, 2, 1, 0, 130), "Nan": Card(3, 3, 0, 2, 1, 90), "Oz": Card(0, 6)}

pytestmark = pytest.mark.parametrize("category", Category)


def one_of(category):
    return Prize(category, of="minis" if category in NEED_AN_OF else "")


def test_it_refuses_an_of_that_it_cannot_use(category):
    one_of(category).check(HouseRules())
    with pytest.raises(RuleError):
        replace(one_of(category), of="luck").check(HouseRules())


def test_someone_leads_it_unless_the_host_chooses(category):
    leaders = leaders_of(one_of(category), Scores(CARDS), holders=["Nan"])
    assert bool(leaders) == (category is not Category.CHOSEN)


def test_it_has_a_name_of_its_own(category):
    others = {each for each in Category if each not in (category, *SPELLED_OUT)}
    names = {prize_purpose(one_of(each), Customs()) for each in others - {one_of(category).kind}}
    assert prize_purpose(one_of(category), Customs()) not in names


def test_the_editor_offers_it_and_keeps_it_as_the_api_gave_it(cast, category):
    prize, event = one_of(category), cast.event()
    assert PrizeChoices().value_of(prize) in PrizeChoices().labels
    body = {"rules": {"preset": "bar"}, "prizes": [{"category": category, "of": prize.of}]}
    given = cast.manager.api("PUT", f"events/{event.pk}/house/", body).json()
    assert "are saved" in save(cast, f"/manage/e/{event.pk}/rules/")
    assert cast.manager.get(f"events/{event.pk}/house/").json() == given


def test_the_manual_lists_it(category):
    table = (CHECKOUT / "docs" / "rules.md").read_text().split("| `category` |")[1].split("\n\n")[0]
    assert any(f"`{category}`" in row.split("|")[1] for row in table.splitlines()[1:])
