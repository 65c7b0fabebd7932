from uuid import uuid4

import pytest
from django.apps import apps

from bookings.causes.entries import add_entry
from bookings.reservations.booking import book
from bookings.reservations.party import Party
from core.audit.models import LogEntry
from games.nights.models import Night
from league.history.name_matching import NameEraser
from tests.league.scenes import Season, key_cards, play, player, signed_in

MARIA = "maria.garcia@example.com"


def erase():
    assert signed_in(MARIA).post("me/erase/", {"email": MARIA}).status_code == 200


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Maria hosted twice", "X hosted twice"),
        ("Thanks, María!", "Thanks, X!"),
        ("maria garcia’s cake", "X’s cake"),
        ("MARIA HOSTED", "X HOSTED"),
        ("Maria Lopez drove Maria", "Maria Lopez drove X"),
        ("Ana Maria, Mariana and Maria-Luisa", "Ana Maria, Mariana and Maria-Luisa"),
        ("Maria Garcia Ruiz and Maria L.", "Maria Garcia Ruiz and Maria L."),
        ("maria@example.org", "maria@example.org"),
    ],
)
def test_her_names_go_and_other_peoples_stay(text, left):
    eraser = NameEraser({"Maria Garcia": "X"}, ["Maria"], "X", ["Ana Maria", "Maria Garcia Ruiz"])
    assert eraser.erase(text, is_about_her=False, first_name_is_hers=True) == left


def test_no_record_keeps_her_name_in_her_guests_or_her_first_name(cast, clock):
    season, event = Season(cast, ends_on="2030-01-01"), cast.event()
    hers, guest = (
        each.player for each in book(event, Party("Maria Garcia", MARIA, ("",))).tickets.all()
    )
    key_cards(cast, event, {hers: 4, guest: 2})
    key_cards(cast, event, {hers: 3, guest: 3})
    night = Night.objects.get()
    LogEntry.objects.create(night=night, old_text="Guest of Maria Garcia’s card was changed.")
    LogEntry.objects.create(venue=cast.venue, old_text=f"Canceled Maria Garcia ({MARIA})")
    night.awards.update(reason="Maria said so")
    season.post("adjustments", player=hers.pk, points=2, reason="Maria hosted in May")
    season.post("close")
    add_entry(event, 9000, "Quilt bought by Maria Garcia", id=uuid4())
    erase()
    for model in apps.get_models():
        assert "maria" not in str(list(model.objects.values())).lower(), model
    assert "A guest’s card was changed." in [each.text for each in night.changes.all()]
    assert "Former player hosted in May" in cast.nobody.sees(f"/{season.path}{hers.pk}/")


def test_another_maria_keeps_her_first_name(cast):
    season = Season(cast)
    night = play(cast, "01-05", "Maria Garcia 4-2, Bo 2-4")
    other = play(cast, "01-12", "Maria Lopez 4-2, Bo 2-4")
    for name in ("Maria Garcia", "Maria Lopez"):
        season.post(
            "adjustments", player=player(cast.venue, name).pk, points=1, reason="Maria hosted"
        )
    entries = [
        LogEntry.objects.create(night=each, old_text="Maria left") for each in (night, other)
    ]
    erase()
    assert [LogEntry.objects.get(pk=each.pk).text for each in entries] == [
        "Former player left",
        "Maria left",
    ]
    record = season.admin.get(f"leagues/{season.league.pk}/record/").json()["results"]
    assert [each["text"] for each in record[2:4]] == [
        "Gave Maria Lopez +1 in “2026”: Maria hosted",
        "Gave Former player +1 in “2026”: Former player hosted",
    ]
    reasons = season.admin.get(f"{season.path}adjustments/").json()["results"]
    assert [each["reason"] for each in reasons] == ["Former player hosted", "Maria hosted"]
