"""Route the pages of door prizes and raffles."""

from django.urls import path

from games.draws.views import baskets, drawing, prizes

EVENT = "manage/e/<uuid:event_id>/"

urlpatterns = [
    path(f"{EVENT}draws/", drawing.draws, name="draws"),
    path(f"{EVENT}draws/by-hand/", drawing.by_hand, name="draw_by_hand"),
    path("manage/draws/<uuid:draw_id>/", drawing.one_draw, name="draw"),
    path(f"{EVENT}door-prizes/", prizes.door_prizes, name="door_prizes"),
    path(f"{EVENT}raffles/", prizes.raffles, name="raffles"),
    path("manage/raffles/<uuid:raffle_id>/", prizes.raffle, name="raffle"),
    path("manage/draw-prizes/<uuid:prize_id>/", prizes.prize, name="draw_prize"),
    path("ticket/<slug:key>/raffles/<uuid:raffle_id>/", baskets.choose, name="choose_baskets"),
]
