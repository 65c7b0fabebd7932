"""Route the pages of a benefit's door."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
