"""Routes the host's decisions about awards and payouts, and the kitty's page."""

from django.urls import path

from games.prizes import views
from games.prizes.kitty.views import kitty

urlpatterns = [
    path("manage/award/<uuid:award_id>/", views.decide_award, name="settle_award"),
    path("manage/e/<uuid:event_id>/night/payouts/", views.night_payouts, name="payouts"),
    path("manage/v/<slug:slug>/kitty/", kitty, name="kitty"),
]
