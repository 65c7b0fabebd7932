"""Accept a picture that is uploaded in a form."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.pictures.storage import FORMATS, MAX_MEGABYTES, redrawn, store_picture
from core.refusal import Invalid
from core.ui.forms import UploadField


class PictureField(UploadField):
    """This field stores the picture and gives its name, or None if no file was chosen."""

    def __init__(self, *, longest_side: int, **options: Any) -> None:
        self.longest_side = longest_side
        super().__init__(
            megabytes=MAX_MEGABYTES,
            required=False,
            help_text=_("JPEG, PNG, WebP or GIF, up to 10 MB."),
            **options,
        )
        self.widget.attrs["accept"] = ",".join(f"image/{each.lower()}" for each in FORMATS)

    def clean(self, data: Any, initial: Any = None) -> str | None:
        if not (file := super().clean(data)):
            return None
        try:
            name, content = redrawn(file, self.longest_side)
        except Invalid as refusal:
            raise forms.ValidationError(refusal.reason) from refusal
        store_picture(name, content)
        return name
