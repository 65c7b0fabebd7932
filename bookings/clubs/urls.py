"""Route the pages of clubs."""

from django.urls import path

from bookings.clubs.views import member, members, night

urlpatterns = [
    path("club/<slug:key>/", member.member_page, name="member_page"),
    path("club/<slug:feed_key>/calendar.ics", member.member_feed, name="member_feed"),
    path("ticket/<slug:key>/club/", member.ticket_step, name="club_ticket_step"),
    path("manage/v/<slug:slug>/members/", members.members, name="club_members"),
    path("manage/v/<slug:slug>/rota/", members.rota, name="club_rota"),
    path("manage/member/<uuid:member_id>/", members.member, name="club_member"),
    path("manage/e/<uuid:event_id>/replies/", night.club_night, name="club_night"),
]
