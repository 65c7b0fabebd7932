from django.urls import path

from league.history import views

urlpatterns = [path("me/", views.history, name="history")]
