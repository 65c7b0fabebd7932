"""Read and validate request bodies, within limits."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import IO, Any, TypeVar

from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import parsers, serializers
from rest_framework.exceptions import ParseError
from rest_framework.request import Request

from core.ui.text import one_line

Shape = TypeVar("Shape", bound=serializers.Serializer[Any])
MOST_ITEMS, MOST_KEYS = 10_000, 1000  # Where a field has no smaller limit.


class JSONParser(parsers.JSONParser):
    """This parser accepts only one JSON object in UTF-8, as every body in this API is."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        try:
            data = super().parse(stream, media_type, {"encoding": "utf-8-sig"})
        except RecursionError as error:
            raise ParseError(_("The JSON is nested too deeply.")) from error
        if not isinstance(data, dict):
            raise ParseError(_("The body must be a JSON object."))
        return data


def validated_body(
    shape: type[Shape], request: Request, *, partial: bool = False
) -> dict[str, Any]:
    """Return the request's body as this serializer validates it, or raise `ValidationError`."""
    return dict(_shared_serializer(shape, partial).run_validation(request.data))


@cache
def _shared_serializer(shape: type[Shape], partial: bool) -> Shape:
    """Return a serializer that all requests share.

    Making one copies all its fields, and validating leaves nothing behind in it.
    """
    return shape(partial=partial)


class ListField(serializers.ListField):  # noqa: TID251
    """This field takes a list, and checks its length before it looks at any item."""

    def to_internal_value(self, data: Any) -> Any:
        most = MOST_ITEMS if self.max_length is None else self.max_length
        if isinstance(data, list) and len(data) > most:
            self.fail("max_length", max_length=most)
        return super().to_internal_value(data)


class DictField(serializers.DictField):  # noqa: TID251
    """This field takes an object, and checks its size before it looks at any value."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and len(data) > MOST_KEYS:
            reason = _("This object can have at most %(most)s keys.")
            raise serializers.ValidationError(reason % {"most": MOST_KEYS})
        return super().to_internal_value(data)


class LineField(serializers.CharField):
    """This field takes text on one line, such as a name or a title."""

    def to_internal_value(self, data: str) -> str:
        line = one_line(super().to_internal_value(data))
        if not line and not self.allow_blank:
            self.fail("blank")
        return line


class EmailField(serializers.EmailField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=254, **options)

    def to_internal_value(self, data: str) -> str:
        return super().to_internal_value(data).lower()


class InstantField(serializers.DateTimeField):
    """This field takes a time with its offset. Without one, it would silently be read as UTC."""

    def to_internal_value(self, value: datetime | str) -> datetime:
        instant = super().to_internal_value(value)
        written = parse_datetime(value) if isinstance(value, str) else value
        if written is None or written.tzinfo is None:
            raise serializers.ValidationError(_("Add the offset, as in 2027-03-09T19:00-05:00."))
        return instant


@extend_schema_field(str)
class WallTimeField(serializers.Field[datetime, str, str, Any]):
    """This field takes a time on a venue's clock, which therefore has no offset."""

    def to_internal_value(self, data: object) -> datetime:
        with suppress(ValueError):
            wall = parse_datetime(data) if isinstance(data, str) and ":" in data else None
            if wall and not wall.tzinfo:
                return wall
        reason = _("Give the venue's own time with no offset, as in 2027-03-09T19:00.")
        raise serializers.ValidationError(reason)
