"""Routes the pages of the house rules editor."""

from django.urls import path

from games.houses import views

urlpatterns = [
    path("manage/v/<slug:slug>/rules/", views.venue_rules, name="venue_rules"),
    path("manage/e/<uuid:event_id>/rules/", views.event_rules, name="event_rules"),
    path("manage/rules/<uuid:rules_id>/delete/", views.delete_rules, name="delete_rules"),
]
