from django.urls import path

from core.venues import staff_views, token_views, unsubscribing, views

urlpatterns = [
    path("v/<slug:slug>/", views.venue_page, name="venue"),
    path("manage/", views.manage, name="manage"),
    path("manage/tokens/", token_views.tokens, name="tokens"),
    path("manage/new/", views.new_venue, name="new_venue"),
    path("manage/v/<slug:slug>/", views.manage_venue, name="manage_venue"),
    path("manage/v/<slug:slug>/edit/", views.edit_venue, name="edit_venue"),
    path("manage/v/<slug:slug>/staff/", staff_views.staff, name="venue_staff"),
    path("unsubscribe/<str:token>/", unsubscribing.unsubscribe, name="unsubscribe"),
    path("manage/v/<slug:slug>/retry/", views.retry_jobs, name="retry_jobs"),
]
