"""This route leads to stored pictures."""

from django.urls import re_path

from core.pictures.views import picture

urlpatterns = [re_path(r"^pictures/(?P<name>[0-9a-f]{32}\.(?:jpg|png))\Z", picture, name="picture")]
