"""Test that no mix of actions, undos and stale pages loses a record or changes another figure."""

import re
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from random import Random

from bookings.reservations.booking import book
from bookings.reservations.models import Ticket
from bookings.reservations.party import Party
from core.audit.models import LogEntry
from core.outbox.runner import run_due
from games.nights.hosting.rule_changes import choose_rules
from games.nights.house import House
from games.nights.models import Card
from games.prizes import host_decisions
from games.rules.prizes import Category, Prize, PrizeList
from league.reports.ledger import ledger_of
from tests.games.pages import Page, agree
from tests.security.scene import undone_afterwards
from tests.writes.figures import figures, movements

NIGHTS, STEPS = 3, 110
PRIZES = PrizeList(
    (Prize(Category.MOST_WINS, share=70), Prize(Category.MOST_BUNCOS, share=30)), stake=500
)
AT_THE_DOOR = {"here": "here", "away": "here"} | dict.fromkeys(
    ("paid", "unpaid", "give_back", "not_given_back"), "paid"
)
SETTINGS = {
    "edit": {"title": ["Gala", "Social"], "seats": ["14", "20"], "price": ["4", "7"]},
    "venue": {
        "name": ["The Tap", "The Inn"],
        "address": ["1 Main St", "2 Oak Ave"],
        "time_zone": ["America/Denver", "America/New_York"],
        "currency": ["JPY", "EUR"],
    },
}


class Evening:
    """Staff press the real buttons of pages that they opened at any earlier time."""

    def __init__(self, cast, seed, seen):
        self.cast, self.rng, self.seen = cast, Random(seed), seen
        self.event = event = cast.event(12, entry="door", price=500)
        choose_rules(event, replace(House.of(event), prizes=PRIZES))
        guests = {"Ana Reyes": ("Di", "Eve", "Flo"), "Bo Okafor": ("Gus",), "Cy Lee": ()}
        self.bookings = [
            book(event, Party(n, "", each), by_staff=True) for n, each in guests.items()
        ]
        base = f"/manage/e/{event.pk}/"
        self.paths = {
            "door": base,
            "edit": f"{base}edit/",
            "venue": "/manage/v/tap-room/edit/",
            "cards": f"{base}paper/cards/",
            "correct": f"{base}night/cards/",
            "console": f"{base}night/",
        }
        self.open_pages, self.is_stale = {}, False
        self.figures, self.movements = figures(event.pk), movements(event.pk)

    def page(self, kind):
        """Return this page as it is now, or half the time as it was when it was last opened."""
        self.is_stale = kind in self.open_pages and self.rng.random() < 0.5
        if not self.is_stale:
            self.open_pages[kind] = Page(self.cast.owner, self.paths[kind])
        return self.open_pages[kind]

    def choose(self, steps):
        """Return any of these steps, with a leaning to those that have seldom changed anything."""
        return self.rng.choices(steps, [1 / (1 + self.seen[each, True]) for each in steps])[0]

    @contextmanager
    def action(self, name, may_change=lambda key: False, may_move=False):
        """Check that the step changes only the figures that it names, and adds to the money."""
        latest = LogEntry.objects.latest("pk").pk if LogEntry.objects.exists() else 0
        yield
        run_due()
        before, self.figures = self.figures, figures(self.event.pk)
        changed = {k for k in before | self.figures if before.get(k) != self.figures.get(k)}
        # The cards give a prize that is open. Only the host changes one that has been given.
        newly_given = {key for key in changed if key[0] == "award" and key not in before}
        assert [key for key in changed - newly_given if not may_change(key)] == [], name
        self.moved = self._check_money(latest)
        assert may_move or not self.moved, name
        self.seen[name, bool(changed or self.moved)] += 1
        self.seen["stale", bool(changed or self.moved)] += self.is_stale
        self.is_stale = False

    def _check_money(self, latest):
        before, self.movements = self.movements, movements(self.event.pk)
        added = []
        for old, new in zip(before, self.movements, strict=True):
            assert new[: len(old)] == old
            added += new[len(old) :]
        logged = str(list(LogEntry.objects.filter(pk__gt=latest).values_list("params")))
        for each in added:
            assert (each["by_id"], each["currency"]) == (self.cast.owner.user.pk, "USD")
            assert f"'money': {abs(each['amount'])}" in logged

        self.event.refresh_from_db()
        ledger = ledger_of(self.event)
        takings, payouts = ([each["amount"] for each in rows] for rows in self.movements)
        lines = {kind: [e for e in ledger.lines if e.kind == kind] for kind in ("door", "prize")}
        assert sorted(each.amount for each in lines["door"]) == sorted(takings)
        assert sorted(e.amount for each in lines["prize"] for e in each.movements) == sorted(
            payouts
        )
        stakes = 500 * Card.objects.filter(entrant__night=self.event.pk).count()
        assert ledger.cash_box == sum(takings) + stakes + sum(payouts)
        return sum(each["amount"] for each in added)

    def tap_at_the_door(self):
        page = self.page("door")
        steps = sorted({each.get("name") for _form, each in page.buttons} & AT_THE_DOOR.keys())
        if not steps:
            return
        step = self.choose(steps)
        form, button = self.rng.choice([e for e in page.buttons if e[1].get("name") == step])
        whose = button["value"].partition(":")[0]
        seats = {
            whose,
            *map(str, Ticket.objects.filter(booking=whose).values_list("pk", flat=True)),
        }
        named = {("seat", each, AT_THE_DOOR[step]) for each in seats}
        with self.action(step, named.__contains__, may_move=AT_THE_DOOR[step] == "paid"):
            page.send(form, button)
        self._check_it_moved_what_it_said(button)

    def _check_it_moved_what_it_said(self, button):
        if said := re.search(r"\$([\d.]+)", button["text"]):
            assert abs(self.moved) in (0, round(float(said[1]) * 100))

    def cancel_or_restore(self):
        booking, step = self.rng.choice(self.bookings), self.rng.choice(["cancel", "restore"])
        named = {("seat", str(each.pk), "status") for each in booking.tickets.all()}
        with self.action(step, named.__contains__):
            self.cast.owner.post(f"bookings/{booking.pk}/{step}/")

    def drop_a_seat(self):
        booking = self.rng.choice(self.bookings)
        page = Page(self.cast.owner, f"{booking.get_absolute_url()}change/")
        if buttons := [each for each in page.buttons if each[1].get("name") == "drop"]:
            form, button = self.rng.choice(buttons)
            with self.action("drop", lambda key: key[1] == button["value"]):
                page.send(form, button)

    def change_a_setting(self):
        kind = self.rng.choice(list(SETTINGS))
        name = self.rng.choice(list(SETTINGS[kind]))
        page, typed = self.page(kind), {name: self.rng.choice(SETTINGS[kind][name])}
        named = ("event" if kind == "edit" else "venue", "", name)
        with self.action(name, named.__eq__):
            agree(page.press("Save", typed))

    def change_a_card(self):
        has_cards = any(key[0] == "card" for key in self.figures)
        page = self.page(self.rng.choice(["cards", "correct"]) if has_cards else "cards")
        boxes = re.findall(r'name="((wins|buncos)-[\w-]+)"[^>]*aria-label="([^":]+):', page.text)
        if not (boxes := [each for each in boxes if each[2] != "Another player"]):
            return
        if not has_cards:
            wins = {box: self.rng.randint(2, 4) for box, count, _name in boxes if count == "wins"}
            typed = wins | {box.replace("wins", "losses"): 6 - n for box, n in wins.items()}
            with self.action("key in", lambda key: key[0] == "card" or key[2] == "here"):
                agree(page.press("Save the cards", typed))
            return
        box, count, name = self.rng.choice(boxes)
        if "Key in" in page and self.rng.random() < 0.5:
            is_removed = ("card", name, "wins") in self.figures
            figure = "" if is_removed else 3
            typed = {box.replace(count, each): figure for each in ("wins", "losses", "buncos")}
            with self.action("add or remove", lambda key: key[1] == name or key[2] == "here"):
                agree(page.press("Save the cards", typed))
        elif ("card", name, count) in self.figures:
            with self.action("correct", ("card", name, count).__eq__):
                agree(page.press("Save the cards", {box: self.rng.randint(1, 6)}))

    def press_a_prize_button(self):
        page = self.page("console")
        buttons = [e for e in page.buttons if re.search("award|payouts", e[0]["action"] or "")]
        if not buttons:
            return
        step = self.choose(sorted({each["value"] for _form, each in buttons}))
        form, button = self.rng.choice([each for each in buttons if each[1]["value"] == step])
        moves_money = "payouts" in form["action"] or "handed_over" in step
        names = sorted({key[1] for key in self.figures if key[0] == "card"})
        typed = {"winner": self.rng.choice(names), "reason": "A recount"}

        def is_its_award(key):
            return key[0] == "award" and key[1] in form["action"] and not moves_money

        with self.action(step, is_its_award, may_move=moves_money):
            agree(page.send(form, button, typed))
        if moves_money:
            self._check_it_moved_what_it_said(button)

    def step(self, number):
        steps = [self.tap_at_the_door] * 4 + [self.change_a_setting] * 2
        steps += [self.cancel_or_restore] + [self.drop_a_seat] * (number < STEPS // 2)
        if number > STEPS // 3:
            steps += [self.change_a_card] * 5 + [self.press_a_prize_button] * 9
        self.rng.choice(steps)()


def test_every_movement_is_in_the_ledger_once_and_no_action_changes_another_figure(
    cast, monkeypatch
):
    monkeypatch.setattr(host_decisions, "SystemRandom", lambda: Random(0))
    seen = Counter()
    assert cast.owner.browser
    assert cast.owner._api
    for seed in range(NIGHTS):
        with undone_afterwards():
            evening = Evening(cast, seed, seen)
            for number in range(STEPS):
                evening.step(number)
    acted = {name for (name, has_changed), count in seen.items() if has_changed and count}
    assert acted >= {
        *AT_THE_DOOR,
        *(name for settings in SETTINGS.values() for name in settings),
        *("cancel", "restore", "drop", "key in", "correct", "add or remove", "stale"),
        *("handed_over", "not_handed_over", "overrule", "reopen", "reprice", "collect", "undo"),
    }
    assert seen["stale", False] > 10
