"""This route removes the sample."""

from django.urls import path

from operations.sample import views

urlpatterns = [path("manage/remove-sample/", views.remove_sample, name="remove_sample")]
