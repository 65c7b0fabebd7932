"""Routes the pages of door prizes and raffles."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
