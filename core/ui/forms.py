"""These fields and helpers make forms keep what was typed, and show problems by their fields."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any, TypeVar, cast
from uuid import UUID

from babel.numbers import get_currency_precision
from django import forms
from django.contrib import messages
from django.core.validators import (
    DecimalValidator,
    MaxValueValidator,
    MinValueValidator,
    URLValidator,
)
from django.forms.renderers import TemplatesSetting
from django.forms.utils import flatatt
from django.http import HttpRequest
from django.utils.functional import lazy
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.refusal import Invalid, Refused
from core.ui.money import major_units
from core.ui.text import one_line

AnyForm = TypeVar("AnyForm", bound=forms.BaseForm)


class Renderer(TemplatesSetting):
    form_template_name = "ui/form.html"
    field_template_name = "ui/field.html"


class LineField(forms.CharField):
    """This field takes text on one line, such as a name or a title."""

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class EmailField(forms.EmailField):
    default_error_messages = {
        "required": _("Enter your email address."),
        "invalid": _("This does not look like an email address. Check it for a typo."),
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=254, **options)
        self.widget.attrs["autocomplete"] = "email"

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class DateField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


class TextField(forms.CharField):
    """This field takes several lines of text.

    A browser sends each line break as two characters, but counts it as one.
    """

    def __init__(self, *, rows: int = 3, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class WallTimeField(forms.Field):
    """This field takes a date and a time on the venue's clock.

    Django's own field would attach the site's zone.
    """

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        if not value:
            return None
        with suppress(ValueError):
            wall = datetime.fromisoformat(value)
            if not wall.tzinfo and 2000 <= wall.year < 2100:
                return wall
        raise forms.ValidationError(_("Enter a date and a time, in the years 2000 to 2099."))


class LinkField(forms.URLField):
    default_validators = [URLValidator(["http", "https"])]
    default_error_messages = {"invalid": _("Enter a web address, such as https://example.com/pay.")}

    def __init__(self, **options: Any) -> None:
        super().__init__(assume_scheme="https", **options)


class MoneyField(forms.DecimalField):
    def to_python(self, value: Any) -> Any:
        """Accept a decimal comma too, since much of the world writes 12,50."""
        return super().to_python(re.sub(r"^(\d+),(\d\d?)$", r"\1.\2", str(value or "").strip()))

    def set_currency(self, currency: str, most_minor_units: int) -> None:
        """Label the field with the currency, and limit its amount and its decimals."""
        step = major_units(1, currency)
        self.label = f"{self.label} ({currency})"
        self.widget.attrs |= {"step": str(step), "min": "0", "inputmode": "decimal"}
        self.validators += [
            MinValueValidator(0),
            MaxValueValidator(major_units(most_minor_units, currency)),
            DecimalValidator(None, get_currency_precision(currency)),
        ]


class UploadField(forms.FileField):
    widget = forms.FileInput
    default_error_messages = {"empty": _("This file is empty.")}

    def __init__(self, *, megabytes: int, **options: Any) -> None:
        self.megabytes, self.most_bytes = megabytes, megabytes * 1024 * 1024
        super().__init__(**options)
        self.too_large = lazy(self._too_large, str)()
        self.widget.attrs |= {"data-most-bytes": self.most_bytes, "data-too-large": self.too_large}

    def _too_large(self) -> str:
        reason = gettext("This file is larger than %(most)s MB, which is the limit.")
        return reason % {"most": self.megabytes}

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and value.size > self.most_bytes:
            raise forms.ValidationError(self.too_large)


def posted_number(request: HttpRequest, name: str, low: int = 1, high: int = 10**9) -> int:
    """Return the whole number that was posted under this name, or raise `Invalid`."""
    return int(_posted(request, name, forms.IntegerField(min_value=low, max_value=high)))


def posted_id(request: HttpRequest, name: str) -> UUID:
    """Return the UUID that was posted under this name, or raise `Invalid`."""
    return cast(UUID, _posted(request, name, forms.UUIDField()))


def _posted(request: HttpRequest, name: str, field: forms.Field) -> Any:
    """Return a value that one of our own buttons or lists sent, as `field` cleans it."""
    try:
        return field.clean(request.POST.get(name))
    except forms.ValidationError as error:
        reason = gettext("That did not go through. Reload the page and try again.")
        raise Invalid(name, reason) from error


class CountField(forms.IntegerField):
    """This field is one cell in a grid of small numbers, and may be left empty."""

    def __init__(
        self, label: str, most: int, *, least: int = 0, initial: int | None = None
    ) -> None:
        widget = forms.TextInput(
            {"inputmode": "numeric", "aria-label": label, "autocomplete": "off"}
        )
        super().__init__(
            label=label,
            min_value=least,
            max_value=most,
            required=False,
            initial=initial,
            widget=widget,
        )


def bind_form(form: type[AnyForm], request: HttpRequest, **options: Any) -> AnyForm:
    """Return the form bound to what was posted, or unbound for any other request."""
    if request.method != "POST":
        return form(**options)
    return form(data=request.POST, files=request.FILES, **options)


def bind_form_for_button(
    button: str, form: type[AnyForm], request: HttpRequest, **options: Any
) -> AnyForm:
    """Return the form, bound only if its `button` was posted.

    This is for a page with several forms.
    """
    return bind_form(form, request, **options) if button in request.POST else form(**options)


@contextmanager
def refusals_shown_on(
    form: forms.BaseForm, *beside_it: forms.BaseForm, **fields: str
) -> Iterator[None]:
    """Put an action's refusal beside its field. `fields` maps the action's names to the form's."""
    try:
        yield
    except Refused as refusal:
        field = fields.get(refusal.field or "", refusal.field)
        error = forms.ValidationError(refusal.reason, code=refusal.code)
        form = next((each for each in beside_it if field in each.fields), form)
        form.add_error(field if field in form.fields else None, error)


@contextmanager
def refusals_flashed(request: HttpRequest) -> Iterator[None]:
    """Show an action's refusal at the top of the next page.

    This is for a button that has no form to fill in.
    """
    try:
        yield
    except Refused as refusal:
        messages.error(request, refusal.reason)


class LongSelect(forms.Select):
    """This is a plain select for thousands of choices. Django's renders a template for each."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = format_html_join(
            "",
            '<option value="{}"{}>{}</option>',
            ((each, " selected" * (each == value), label) for each, label in self.choices),
        )
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, options)
