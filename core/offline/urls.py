"""These routes lead to the manifest, the service worker and the page for no signal."""

from django.urls import path

from core.offline import views

urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("worker.js", views.worker, name="worker"),  # It can serve only what is under its folder.
    path("no-signal/", views.no_signal, name="no_signal"),
]
