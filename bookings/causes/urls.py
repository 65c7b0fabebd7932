"""Route the pages of a benefit's cause."""

from django.urls import path

from bookings.causes import views

EVENT = "manage/e/<uuid:event_id>/"

urlpatterns = [
    path(f"{EVENT}benefit/", views.benefit, name="benefit"),
    path(f"{EVENT}cause/", views.cause, name="cause"),
    path(f"{EVENT}sponsors/", views.sponsors, name="sponsors"),
    path(f"{EVENT}sponsors/<uuid:sponsor_id>/", views.sponsor, name="sponsor"),
    path(f"{EVENT}other-money/", views.entries, name="ledger_entries"),
]
