from uuid import uuid4

from core.outbox.runner import run_due
from games.nights.models import LateEntry
from games.prizes import host_decisions, payouts
from games.prizes.ceremony.progress import note_screen_is_open
from games.prizes.kitty.entries import add_entry
from games.rules.cards import Card
from tests.games.paper_night import PaperNight
from tests.writes import Write

PACKAGES = (
    "games.prizes",
    "games.paper",
    "games.nights.views.corrections",
    "games.nights.api.corrections",
)
ONLY_READ = [
    "/e/<event_id>/winners.jpg",
    "/e/<event_id>/rules/",
    "/manage/e/<event_id>/paper/",
    "/manage/e/<event_id>/print/<what>/",
    "/manage/round/<round_id>/",
]
AWARD, AWARD_API = "POST /manage/award/<award_id>/", "/api/v1/awards/<award_id>/"
NIGHT, NIGHT_API = "POST /manage/e/<event_id>/night/", "/api/v1/events/<event_id>/night/"
TABLE = "POST /manage/round/<round_id>/table/<number>/"
TABLE_API = f"{NIGHT_API}rounds/<round>/tables/<number>/"
TO_BO = {"winner": "Bo Okafor", "reason": "Miscounted"}


def writes(scene):
    for some in (decisions, handing_over, kitty, cards, tables):
        yield from some(scene.cast)


def award_after(cast, change=None):
    """Return Ana's prize of $35 after a tie with Bo, an eighth card or an overruling."""
    night = PaperNight(cast)
    if change == "tie":
        night.key_in(7, bo=Card(4, 2))
        host_decisions.reopen(night.night.awards.get(), by=night.user)
    elif change == "eighth":
        night.key_in(8)
    elif change == "overruled":
        host_decisions.overrule(night.night.awards.get(), "Bo Okafor", "Why", by=night.user)
    return night.night.awards.get()


def decisions(cast):
    for change, step, route, body, says in (
        ("tie", "roll_off", "settle", {}, "($35)"),
        ("tie", "choose", "settle", {"winner": "Bo Okafor"}, "chose Bo Okafor ($35)"),
        ("tie", "split", "split", {}, "Ana Reyes ($17.50)"),
        (None, "overrule", "overrule", TO_BO, "from Ana Reyes ($35) to Bo Okafor ($35)"),
        ("eighth", "reopen", "reopen", {}, "taken back from Ana Reyes ($35)"),
        ("eighth", "let_stand", "let-stand", {}, "left with Ana Reyes ($35)"),
        ("eighth", "reprice", "reprice", {}, "to Ana Reyes ($40)"),
        ("overruled", "undo", None, {}, "back to Ana Reyes ($35)"),
    ):
        award = award_after(cast, change)
        yield Write(AWARD, says, {"step": step, "seen": award.mark, **body}, {"award_id": award.pk})
        if route:
            ids = {"award_id": award_after(cast, change).pk}
            yield Write(f"POST {AWARD_API}{route}/", says, body, ids)


def handing_over(cast):
    for step, says in (("handed_over", "handed $35 to Ana"), ("not_handed_over", "undid handing")):
        for is_a_page in (True, False):
            share = (award := award_after(cast)).shares.get()
            host_decisions.hand_over(award, share.pk, step != "handed_over")
            ids = {"award_id": award.pk, "player_id": share.entrant.player_id}
            if is_a_page:
                yield Write(AWARD, says, {"step": step, "share": share.pk}, ids)
            else:
                body = {"handed_over": step == "handed_over"}
                yield Write(f"PUT {AWARD_API}shares/<player_id>/", says, body, ids)
    for step, says in (("collect", "collected $35 from Ana"), ("undo", "undid handing $35")):
        award = award_after(cast)
        payout = payouts.pay_out(award, award.players[0].player_id)
        host_decisions.overrule(award, "Bo Okafor", "Why", by=cast.host.user)
        body = {"step": step, "payout": payout.uid}
        yield Write(f"{NIGHT}payouts/", says, body, {"event_id": award.night_id})


def kitty(cast):
    page, api = "POST /manage/v/<slug>/kitty/", "POST /api/v1/venues/<slug>/kitty/lines/"
    for step, says in (("spend", "Spent $4.50 from"), ("add", "Put $4.50 into")):
        yield Write(page, says, {"id": uuid4(), "step": step, "amount": "4.50", "reason": "Dice"})
    yield Write(api, "Spent $4.50", {"id": str(uuid4()), "amount": -450, "what": "Dice"})
    entry = add_entry(cast.venue, -450, "Dice", id=uuid4(), by=cast.owner.user)
    yield Write(page, "Undid spending $4.50", {"undo": entry.uid})
    entry = add_entry(cast.venue, 450, "Dice", id=uuid4(), by=cast.owner.user)
    yield Write(f"{api}<line_id>/undo/", "Undid putting $4.50", {}, {"line_id": entry.uid})


def cards(cast):
    def paper(count):
        night = PaperNight(cast, cards=count)
        return night, {"event_id": night.event.pk, "player_id": night.ana.pk}

    yield Write("POST /screen/<key>/open/", None)
    game = cast.night(4).play_round()
    note_screen_is_open(game.night)
    ids = {"event_id": game.finish().id}
    yield Write(
        "POST /manage/e/<event_id>/night/ceremony/", "Showed all the winners", {"skip": ""}, ids
    )
    past = {"day": "2026-03-03", "title": "March bunco", "rules": "bar"}
    yield Write("POST /manage/v/<slug>/past-night/", "March bunco", past)
    night, ids = paper(0)
    body = {f"{name}-{who.pk}": 3 for name in ("wins", "losses") for who in night.players}
    yield Write("POST /manage/e/<event_id>/paper/cards/", "Keyed in 8 cards", body, ids)
    night, ids = paper(0)
    body = {"cards": [{"player": str(who.pk), "wins": 3, "losses": 3} for who in night.players]}
    yield Write(f"PUT {NIGHT_API}cards/", "Keyed in 8 cards", body, ids)
    night, ids = paper(7)
    ana = night.night.entrants.get(player=night.ana).pk
    yield Write(f"{NIGHT}cards/", "Ana Reyes’s card was", {f"buncos-{ana}": 2}, ids)
    yield Write(f"PATCH {NIGHT_API}cards/<player_id>/", "buncos: 2", {"buncos": 2}, paper(7)[1])
    yield Write(f"{NIGHT}reopen/", "removed 7 cards", {}, paper(7)[1])
    yield Write(f"POST {NIGHT_API}reopen/", "removed 7 cards", {}, paper(7)[1])
    yield Write(f"{NIGHT}reopen/", "back to round 1")
    night, ids = paper(7)
    ana = night.night.entrants.get(player=night.ana).pk
    yield Write(f"{NIGHT}record/", "Ana Reyes", {"holder": ana}, ids)
    night, ids = paper(7)
    yield Write(f"PUT {NIGHT_API}prop/", "Ana Reyes", {"player": str(night.ana.pk)}, ids)


def tables(cast):
    def closed_round(late=False):
        game = cast.night().play_round()
        entry = game.tap(2, "one/1")
        game.next()
        if late:
            game.send(cast.nobody, 2, type="tally", score="one", team=1, round=1, id=str(uuid4()))
        run_due()
        return {"event_id": game.id, "round_id": game.round(1).pk, "number": 2, "entry_id": entry}

    yield Write(TABLE, "2–9", {"winner": 2, "score-1": 2, "score-2": 9}, closed_round())
    yield Write(f"PUT {TABLE_API}", "2–9", {"winner": 2, "score": [2, 9]}, closed_round())
    yield Write(f"{TABLE}step/", "3–0”, now", {"step": "winner", "winner": 2}, closed_round())
    ids = closed_round()
    yield Write(f"{TABLE}step/", "undid “1 point", {"step": "undo", "entry": ids["entry_id"]}, ids)
    yield Write(f"DELETE {TABLE_API}entries/<entry_id>/", "undid “1 point", {}, closed_round())
    for step, says in (
        ("accept", "counted late entries (1)"),
        ("drop", "dropped late entries (1)"),
    ):
        ids, late = closed_round(late=True), LateEntry.objects.get()
        body = {"step": step, "listed": late.pk, "ticked": late.pk}
        yield Write(f"{TABLE}step/", says, body, ids)
        ids, late = closed_round(late=True), LateEntry.objects.get()
        yield Write(f"POST {NIGHT_API}late/", says, {step: [str(late.uid)]}, ids)
