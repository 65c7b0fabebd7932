"""These routes lead to following a venue, booking again, standing seats and the regulars."""

from django.urls import path

from league.regulars.views import following, seats, staff

urlpatterns = [
    path("v/<slug:slug>/follow/", following.follow, name="follow"),
    path("following/<slug:key>/", following.following, name="following"),
    path("ticket/<slug:key>/again/", seats.again, name="book_again"),
    path("ticket/<slug:key>/standing/", seats.ask_for_standing_seat, name="ask_to_stand"),
    path("standing/<slug:key>/", seats.standing_seat, name="standing_seat"),
    path("manage/v/<slug:slug>/regulars/", staff.regulars, name="regulars"),
]
