"""Routes the lobby's pages, for the host and for those who join."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
