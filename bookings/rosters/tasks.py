"""Run the job that deletes an uploaded list."""

from django.utils.translation import gettext_lazy as _

from bookings.rosters.models import Upload
from core.outbox.jobs import job


@job("rosters.forget_upload", _("Deleting an uploaded list"))
def forget_upload(upload_id: str) -> None:
    Upload.objects.filter(pk=upload_id).delete()
