from django.urls import path

from games.paper import correcting, views

urlpatterns = [
    path("e/<uuid:event_id>/rules/", views.rule_sheet, name="rule_sheet"),
    path("manage/e/<uuid:event_id>/paper/", views.paper, name="paper"),
    path("manage/e/<uuid:event_id>/paper/cards/", views.cards, name="paper_cards"),
    path("manage/e/<uuid:event_id>/night/cards/", correcting.correct, name="correct_cards"),
    path("manage/e/<uuid:event_id>/print/<slug:what>/", views.printed, name="printed"),
]
