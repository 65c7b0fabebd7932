"""Routes the pages of a quick game."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
