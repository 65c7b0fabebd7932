"""Accept a picture that is sent to the API."""

from typing import Any

from django import forms
from rest_framework import serializers
from rest_framework.request import Request

from core.api.parsing import validated_body
from core.pictures.forms import PictureField
from core.refusal import Invalid


class PictureSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="JPEG, PNG, WebP or GIF, up to 10 MB.")


def store_sent_picture(request: Request, longest_side: int) -> str:
    """Store the picture in the request, and return its name."""
    file = validated_body(PictureSerializer, request)["file"]
    try:
        return str(PictureField(longest_side=longest_side).clean(file))
    except forms.ValidationError as error:
        raise Invalid("file", " ".join(error.messages)) from error
