"""Routes the host's decisions about an award."""

from django.urls import path

from games.prizes import views

urlpatterns = [path("manage/award/<uuid:award_id>/", views.decide_award, name="settle_award")]
