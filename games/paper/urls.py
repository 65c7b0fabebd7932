"""Routes the pages for printing, keying in and correcting cards, and reopening a night."""

from django.urls import path

from games.paper.views import card_entry, correcting, past_night, printing, reopening

urlpatterns = [
    path("manage/v/<slug:slug>/past-night/", past_night.past_night, name="past_night"),
    path("e/<uuid:event_id>/rules/", printing.rule_sheet, name="rule_sheet"),
    path("manage/e/<uuid:event_id>/paper/", printing.paper, name="paper"),
    path("manage/e/<uuid:event_id>/paper/cards/", card_entry.cards, name="paper_cards"),
    path("manage/e/<uuid:event_id>/night/cards/", correcting.correct, name="correct_cards"),
    path("manage/e/<uuid:event_id>/night/reopen/", reopening.reopen, name="reopen_night"),
    path("manage/e/<uuid:event_id>/print/<slug:what>/", printing.print_page, name="printed"),
]
