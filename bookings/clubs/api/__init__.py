"""Route the API's requests about clubs."""

from django.urls import path

from bookings.clubs.api import members, night

MEMBER, CLUB = "members/<uuid:member_id>/", "events/<uuid:event_id>/club/"
urlpatterns = [
    path("venues/<slug:slug>/members/", members.Members.as_view()),
    path("venues/<slug:slug>/rota/fill/", members.FillRota.as_view()),
    path(MEMBER, members.OneMember.as_view()),
    path(f"{MEMBER}renew-link/", members.RenewLink.as_view()),
    path(f"{MEMBER}mail-link/", members.MailLink.as_view()),
    path(CLUB, night.OneNight.as_view()),
    path(f"{CLUB}hostess/", night.Hostess.as_view()),
    path(f"{CLUB}ask/", night.Ask.as_view()),
    path(f"{CLUB}replies/", night.Replies.as_view()),
    path(f"{CLUB}box/", night.Box.as_view()),
    path(f"{CLUB}dishes/", night.Dishes.as_view()),
    path(f"{CLUB}dishes/<uuid:dish_id>/", night.OneDish.as_view()),
]
