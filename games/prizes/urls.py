"""Routes the host's decisions about awards and payouts, the ceremony, and the kitty's page."""

from django.urls import path

from games.prizes import views
from games.prizes.ceremony import views as ceremony
from games.prizes.kitty.views import kitty

urlpatterns = [
    path("screen/<slug:key>/open/", ceremony.screen_is_open, name="screen_is_open"),
    path("manage/e/<uuid:event_id>/night/ceremony/", ceremony.ceremony_step, name="ceremony"),
    path("e/<uuid:event_id>/winners.jpg", ceremony.winners_picture, name="winners_picture"),
    path("manage/award/<uuid:award_id>/", views.decide_award, name="settle_award"),
    path("manage/e/<uuid:event_id>/night/payouts/", views.night_payouts, name="payouts"),
    path("manage/v/<slug:slug>/kitty/", kitty, name="kitty"),
]
