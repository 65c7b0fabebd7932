"""Test that the stored figures depend on the facts alone, whatever was played."""

from contextlib import contextmanager, suppress

from django.db import transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from core.outbox.models import Job
from core.outbox.runner import run, run_due
from core.refusal import Refused
from games.nights.models import Card, RoundCard
from league.history.models import Summary
from league.history.rebuilding import rebuild
from league.people.merging import merge, undo_merge
from league.seasons.models import Season as StoredSeason
from league.seasons.models import Standing
from league.seasons.scheme import TieBreak
from tests.cast import everything
from tests.league.scenes import Season, play, player, two_venue_league

NAMES = ["Ana", "Bo", "Cy", "DI", "EVE", "FLO"]
CARDS = st.dictionaries(
    st.sampled_from(NAMES), st.tuples(st.integers(0, 3), st.integers(0, 1)), min_size=2, max_size=3
)
NIGHTS = st.lists(
    st.tuples(st.integers(1, 3), st.booleans(), CARDS),
    min_size=2,
    max_size=4,
    unique_by=lambda each: each[:2],
)
SCHEMES = st.fixed_dictionaries(
    {
        "per_bunco": st.integers(0, 2),
        "placing": st.lists(st.integers(0, 3), max_size=2),
        "best": st.none() | st.integers(1, 2),
        "minimum": st.integers(0, 2),
        "tie_breaks": st.lists(st.sampled_from(TieBreak.values), max_size=2),
    }
)
FEW = settings(max_examples=12, phases=[Phase.generate])  # Shrinking would take minutes.


@contextmanager
def scene(cast, scheme):
    with transaction.atomic():
        for venue in (cast.venue, cast.other_venue):
            for name in NAMES:
                player(venue, name)
        yield Season(cast, *two_venue_league(cast), scheme=scheme)
        transaction.set_rollback(True)


def finish(cast, night, **options):
    day, away, cards = night
    text = ", ".join(f"{name} {wins}-{3 - wins} {buncos}" for name, (wins, buncos) in cards.items())
    play(cast, f"01-0{day}", text, cast.other_venue if away else cast.venue, **options)


def derived():
    """Return the stored figures without their ids, which differ from one run to the next."""
    row = (
        "season__name",
        "public_name",
        "position",
        "rank",
        "previous_rank",
        "points",
        "nights",
        "wins",
        "losses",
        "buncos",
        "detail",
    )
    summary = (
        "day",
        "entrant__name",
        "night__event__venue__name",
        "place",
        "wins",
        "buncos",
        "results",
        "partners",
        "expected_buncos",
    )
    return [
        sorted(map(repr, rows))
        for rows in (
            Standing.objects.values_list(*row),
            StoredSeason.objects.values_list("name", "race"),
            Summary.objects.values_list(*summary),
            Card.objects.values_list("entrant__name", "wins", "losses", "buncos", "points"),
            RoundCard.objects.values_list("entrant", "round", "wins", "buncos", "last_bunco"),
        )
    ]


def test_the_order_in_which_nights_finish_and_jobs_run_never_matters(cast):
    @FEW
    @given(NIGHTS, SCHEMES, st.randoms(use_true_random=False))
    def check(nights, scheme, random):
        with scene(cast, scheme):
            for night in nights:
                finish(cast, night)
            in_order = derived()
        with scene(cast, scheme):
            for night in random.sample(nights, len(nights)):
                finish(cast, night, jobs=False)
                jobs = list(Job.objects.order_by("pk"))
                for job in random.sample(jobs, random.randint(0, len(jobs))):
                    again = Job(name=job.name, arguments=job.arguments)
                    run(job)
                    if random.random() < 0.3:
                        again.save()
            run_due()
            assert derived() == in_order
        assert in_order[0]

    check()


def test_a_merge_and_its_undoing_change_nothing(cast):
    merged = []

    @FEW
    @given(NIGHTS, SCHEMES, st.randoms(use_true_random=False))
    def check(nights, scheme, random):
        with scene(cast, scheme) as season:
            for night in nights:
                finish(cast, night)
            before, made = (derived(), season.rows()), []
            played = [each.entrant.player for each in Card.objects.order_by("pk")]
            for _ in range(4):
                with suppress(Refused):
                    made.append(
                        merge(season.league, *random.sample(played, 2), by=season.admin.user)
                    )
            assert len(season.rows()) == len(before[1]) - len(set(made))
            merged.extend(made)
            for each in random.sample(made, len(made)):
                undo_merge(each, by=season.admin.user)
            assert season.rows() == before[1]
            assert derived() == before[0]

    check()
    assert merged


def test_a_rebuild_equals_what_was_stored(cast):
    @settings(FEW, max_examples=6)
    @given(NIGHTS, SCHEMES, st.integers(2, 9), st.booleans())
    def check(nights, scheme, players, closed):
        with scene(cast, scheme) as season:
            season.patch(ends_on="2090-01-01")
            for night in nights:
                finish(cast, night)
            game = cast.night(players).play_round().next().play_round().finish()
            game.at_table(cast.host, game.round(1), 1, "winner", winner=2)
            run_due()
            is_frozen = closed and season.post("close").get("closed")
            stored, awards = derived(), everything()[type(game.night.awards.first())]
            Summary.objects.all().delete()
            RoundCard.objects.update(wins=7)
            Card.objects.filter(entrant__night=game.id).delete()
            if not is_frozen:
                Standing.objects.all().delete()
                StoredSeason.objects.update(race={})
            assert derived() != stored
            list(rebuild())
            assert derived() == stored
            assert everything()[type(game.night.awards.first())] == awards

    check()
