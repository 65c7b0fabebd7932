"""Test that no run of buttons loses or doubles a record, at a night that uses every feature.

The buttons are found on the pages, so a new one is pressed without being listed.
"""

import os
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random
from uuid import uuid4

import pytest
from django.apps import apps
from django.db.models import Sum

from bookings.causes.models import Cause, LedgerEntry
from bookings.door.models import CashCount
from bookings.events.movements import Movement
from bookings.reservations.models import Taking
from core.audit.models import LogEntry
from core.outbox.runner import run_due
from core.refusal import Refused
from games.draws import models as draws
from games.nights.hosting.rule_changes import choose_rules
from games.nights.hosting.starting import Players, start_night
from games.nights.house import House
from games.nights.models import Card, Entry, Night
from games.prizes.models import KittyEntry, Payout
from games.rules.prizes import Category, Prize, PrizeList
from league.reports.ledger import ledger_of
from league.reports.treasurer import report_of
from tests.cast import Game
from tests.games.draws.gala import Gala
from tests.security.scene import undone_afterwards
from tests.writes.wanderer import Wanderer

FIRST, NIGHTS = (int(os.environ.get(*each)) for each in (("SEED", 0), ("EXAMPLES", 1)))
STEPS, MOST_STEPS, SPARE_NIGHTS = 200, 350, 3
PRIZES = PrizeList(
    (
        Prize(Category.MOST_WINS, share=50),
        Prize(Category.LAST_BUNCO, share=20),
    ),
    stake=500,
)
WITHIN = re.compile(
    r"/(?!.*/(print|poster|copy|import|rules|write|edit)/)(?!.*\.\w+$)"
    r"(ticket|door|manage/(e|award|booking|round|raffles|draws|draw-prizes|v/[^/]+/kitty))/"
)
# Each kind of record is only ever added to, and only by the views of these packages.
RECORDS = {
    Taking: ("bookings.reservations", "bookings.door"),
    CashCount: ("bookings.door",),
    LedgerEntry: ("bookings.causes",),
    Payout: ("games.prizes",),
    KittyEntry: ("games.prizes",),
    draws.Draw: ("games.draws",),
    draws.Entry: ("games.draws",),
    draws.Undo: ("games.draws",),
    draws.RafflePayout: ("games.draws",),
    Entry: ("games.nights", "games.paper"),
    LogEntry: ("",),
}
IN_THE_LEDGER = {
    Taking: ("door",),
    Payout: ("prize",),
    draws.RafflePayout: ("raffle",),
    LedgerEntry: ("income", "expense"),
}


def stored():
    """Return each kind's rows, by their keys."""
    return {
        model: {row[model._meta.pk.attname]: row for row in model.objects.values()}
        for model in RECORDS
    }


def cards():
    return list(Card.objects.order_by("entrant").values("entrant", "wins", "losses", "buncos"))


class BusyNight:
    """A benefit has a price list, raffles, a pot that leaves a kitty, a prop and a game."""

    def __init__(self, cast, seed, added, undone):
        self.added, self.undone, self.history = added, undone, []
        self.gala = gala = Gala(cast)
        self.event = gala.event
        cast.owner.sends(f"{gala.manage}cause/", name="Pantry", save="")
        cast.owner.sends(f"{gala.manage}volunteers/", name="Val", id=uuid4())
        choose_rules(self.event, replace(House.of(self.event), prizes=PRIZES))
        for name, people in (("Ana", 3), ("Bo", 2), ("Cy", 2), ("Di", 1)):
            gala.comes(name, people, chances=1, baskets=2)
        assert Cause.objects.exists()
        self.staff = Wanderer(cast.owner, Random(seed), within=WITHIN)

    def play(self):
        """Press any buttons, and then those for the records that have not been tried yet."""
        for number in range(MOST_STEPS):
            untried = tuple(each for model in self.untried() for each in RECORDS[model])
            if number >= STEPS and not untried:
                return
            if number > STEPS // 3 and number % 10 == 0:
                self.the_tables_play(may_end=number > STEPS * 2 // 3)
            if number % 50 == 0:
                self.staff.explore(self.gala.manage)
                self.staff.explore("/manage/v/tap-room/kitty/")
            self.press_a_button(untried if number >= STEPS else ("",))

    def untried(self):
        """Return the kinds of record that no button has added, or that none has undone."""
        never_undone = [each for each in (*IN_THE_LEDGER, KittyEntry) if not self.undone[each]]
        return [each for each in RECORDS if not self.added[each] or each in never_undone]

    def the_tables_play(self, may_end):
        """Move the night on, if the buttons have left it able to."""
        with suppress(Refused):
            night = Night.objects.filter(pk=self.event.pk).exclude(status="planned").first()
            game = Game(night or start_night(self.event, Players.BOOKED))
            if game.night.round and not game.night.finished_at:
                game.play_round()
                game.finish() if may_end else game.next()
        run_due()
        self.staff.open(f"{self.gala.manage}night/")

    def press_a_button(self, packages):
        kind, page, form, button = self.staff.choose(packages)
        typed = self.staff.fill_in(form)
        self.history.append((kind, button["text"].strip(), typed))
        before, scores = stored(), cards()
        self.staff.send(page, form, button, typed)
        run_due()
        after = stored()
        self.check_records(kind[0], before, after)
        assert kind[0].startswith("games.") or cards() == scores, self.history[-3:]
        if any(after[model] != before[model] for model in RECORDS if model is not LogEntry):
            self.check_sums()
            self.staff.send(page, form, button, typed)
            assert stored() == after, self.history[-3:]

    def check_records(self, module, before, after):
        new = {
            model: [row for key, row in after[model].items() if key not in before[model]]
            for model in RECORDS
        }
        for model, rows in before.items():
            assert {key: after[model].get(key) for key in rows} == rows, (model, self.history[-3:])
            if new[model]:
                assert module.startswith(RECORDS[model]), (model, self.history[-3:])
                assert new[LogEntry], (model, self.history[-3:])
                self.added[model] += 1
                self.undone[model] += any(each.get("undoes_id") for each in new[model])

    def check_sums(self):
        self.event.refresh_from_db()
        ledger = ledger_of(self.event)
        assert report_of(self.event).raised == ledger.net, self.history[-3:]
        for model, kinds in IN_THE_LEDGER.items():
            lines = [each for each in ledger.lines if each.kind in kinds]
            if model is Payout:
                lines = [movement for each in lines for movement in each.movements]
            moved = model.objects.aggregate(sum=Sum("amount", default=0))["sum"]
            assert sum(each.amount for each in lines) == moved, (model, self.history[-3:])


@pytest.mark.usefixtures("clock")
def test_records_are_only_added_to_once_each_and_the_ledger_holds_them(cast, monkeypatch):
    assert cast.owner.browser
    added, undone = Counter(), Counter()
    for number in range(NIGHTS + SPARE_NIGHTS):  # She may remove a raffle before drawing it.
        for source in ("os.urandom", "random._urandom"):  # These give ids, seats and winners.
            monkeypatch.setattr(source, Random(f"{source} {FIRST + number}").randbytes)
        with undone_afterwards():
            (night := BusyNight(cast, FIRST + number, added, undone)).play()
        if number + 1 >= NIGHTS and not night.untried():
            break
    assert night.untried() == []
    assert len(night.staff.pressed) > 80


def test_every_kind_of_movement_is_checked():
    assert {each for each in apps.get_models() if issubclass(each, Movement)} == set(IN_THE_LEDGER)
