"""Describe errors in the OpenAPI schema."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers

from core.api.parsing import DictField, ListField
from core.api.problems import MEDIA_TYPE


class ProblemSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.CharField(help_text="Stable, for programs to match on.")
    detail = serializers.CharField(help_text="The reason, for people to read.")

    def get_fields(self) -> dict[str, Any]:
        # A serializer has an `errors` attribute of its own, so this field cannot be declared.
        by_field = DictField(child=ListField(), required=False)
        return {**super().get_fields(), "errors": by_field}


class SchemaWithProblems(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            schema = self.resolve_serializer(ProblemSerializer(), "response").ref
            content = {MEDIA_TYPE: {"schema": schema}}
            operation["responses"]["4XX"] = {"description": "Refused", "content": content}
        return operation
