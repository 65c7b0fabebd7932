"""Add a night of draws to the scene that every route is tried on."""

from bookings.events.models import Visibility
from games.nights.hosting.starting import prepare_night
from tests.games.draws.gala import Gala, picking


def at_a_gala(scene):
    """Hold a gala, where one door prize was drawn twice. Return the ids for its routes."""
    event = scene.cast.event(40, visibility=Visibility.UNLISTED)
    event.title = scene.text("Gala")
    event.save()
    scene.gala = gala = Gala(scene.cast, event, scene.text)
    for each in (*event.ticket_kinds.all(), *event.extras.all()):
        each.name = scene.text(each.name)
        each.save()
    parties = [gala.comes(name, chances=1, baskets=3) for name in ("Gil", "Hal", "Ida")]
    for booking in parties:
        player = booking.own_ticket.player
        booking.name = player.name = scene.text(player.name)
        booking.save()
        player.save()
    gala.takes(parties[1], gala.regular.price)
    gala.places(parties[1], golf=1)
    with picking(0):
        gala.drawn = gala.again(gala.draws())
    gala.winner = parties[1].own_ticket
    ids = {
        "event_id": gala.event.pk,
        "raffle_id": gala.baskets.pk,
        "prize_id": gala.mug.pk,
        "draw_id": gala.drawn.uid,
        "key": gala.winner.key,
    }
    return dict.fromkeys(["/raffles/", "/draws/", "/door-prizes/", "/draw-prizes/"], ids)


def pages_with_draws(gala):
    """Return the paths of its event's page and its big screen."""
    return {
        "with raffles": gala.event.get_absolute_url(),
        "with a winner": f"/screen/{prepare_night(gala.event).screen_key}/",
    }
