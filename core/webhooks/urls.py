"""This route leads to a venue's webhooks."""

from django.urls import path

from core.webhooks import views

urlpatterns = [path("manage/v/<slug:slug>/webhooks/", views.webhooks, name="webhooks")]
