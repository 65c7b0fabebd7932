"""Route the pages of a price list."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
