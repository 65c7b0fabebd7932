"""These routes lead to a player's history, claims and privacy settings."""

from django.urls import path

from league.history.views import cards, claims, history, privacy

urlpatterns = [
    path("me/", history.history, name="history"),
    path("me/night/<uuid:event_id>/", history.her_night, name="her_night"),
    path("me/night/<uuid:event_id>/card.jpg", cards.night_card, name="night_card"),
    path("me/season/<uuid:season_id>/card.jpg", cards.season_card, name="season_card"),
    path("ticket/<slug:key>/card.jpg", cards.ticket_card, name="ticket_card"),
    path("me/privacy/", privacy.privacy, name="privacy"),
    path("me/data.json", privacy.download, name="her_data"),
    path("me/claim/", claims.choose_venue, name="choose_venue"),
    path("v/<slug:slug>/claim/", claims.ask, name="ask_to_claim"),
    path("ticket/<slug:key>/claim/", claims.claim_ticket, name="claim_ticket"),
    path("ticket/<slug:key>/rounds/", history.ticket_rounds, name="ticket_rounds"),
    path("p/<slug:key>/", history.profile, name="profile"),
]
