"""Route the pages of a benefit's cause."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
