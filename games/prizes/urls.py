"""Routes the host's decisions about awards and payouts."""

from django.urls import path

from games.prizes import views

urlpatterns = [
    path("manage/award/<uuid:award_id>/", views.decide_award, name="settle_award"),
    path("manage/e/<uuid:event_id>/night/payouts/", views.night_payouts, name="payouts"),
]
