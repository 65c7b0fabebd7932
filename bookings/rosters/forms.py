"""Define the forms for uploading a list, pasting people, and correcting how columns are read."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bookings.rosters.headings import NAMES
from bookings.rosters.layout import NOT_USED, Choices, Layout
from bookings.rosters.preview_params import choices_in
from bookings.rosters.reading import read_pasted
from bookings.rosters.roster import Roster
from core.refusal import Refused
from core.sheets.limits import MAX_BYTES, MEGABYTE
from core.sheets.reading import Sheet, column_letter
from core.ui.forms import TextField, UploadField

LONGEST_PASTE = 100_000
EXAMPLES = 2
GUESSED = "guessed"


class ListForm(forms.Form):
    file = UploadField(
        label=_("The other site’s export"),
        help_text=_("CSV, TSV, XLSX, XLS, ODS or contact cards, of up to 5 MB and 10,000 rows."),
        megabytes=MAX_BYTES // MEGABYTE,
        required=False,
    )
    names = TextField(
        label=_("Or paste names"),
        help_text=_("One on each line. An email or “+1” can follow a name."),
        max_length=LONGEST_PASTE,
        rows=6,
        required=False,
    )

    def clean(self) -> None:
        given = [name for name, value in self.cleaned_data.items() if value]
        if len(given) == 2:
            self.add_error("names", _("Choose a file or paste names, but not both at once."))
        elif not given and not self.errors:
            self.add_error("file", _("Choose a file, or paste names below."))

    @property
    def content(self) -> bytes:
        file = self.cleaned_data["file"]
        return bytes(file.read() if file else self.cleaned_data["names"].encode(errors="replace"))


class PeopleField(TextField):
    """Read pasted names and addresses as a roster.

    A line that cannot be read is an error, so nobody is lost.
    """

    def __init__(self, *, most: int, names_needed: bool = True, **options: Any) -> None:
        super().__init__(max_length=LONGEST_PASTE, rows=5, strip=False, **options)
        self.most, self.names_needed = most, names_needed

    def clean(self, value: Any) -> Roster:
        try:
            roster = read_pasted(super().clean(value), names_needed=self.names_needed)
        except Refused as refusal:
            raise forms.ValidationError(refusal.reason) from refusal
        unread = [each for each in roster.skipped if not each.harmless]
        if unread:
            line = {"row": unread[0].row, "who": unread[0].who, "why": unread[0].why}
            raise forms.ValidationError(gettext("Line %(row)s, “%(who)s”: %(why)s.") % line)
        for each in filter(lambda entry: entry.bad_email, roster.entries):
            reason = gettext(
                "Line %(row)s: “%(text)s” is not an email address. Check it for a typo."
            )
            raise forms.ValidationError(reason % {"row": each.row, "text": each.bad_email})
        if not roster.entries:
            raise forms.ValidationError(self.error_messages["required"])
        if len(roster.entries) > self.most:
            raise forms.ValidationError(
                gettext("Add at most %(most)s at once.") % {"most": self.most}
            )
        return roster


class InviteForm(forms.Form):
    people = PeopleField(
        label=_("Whom to invite"),
        help_text=_("One on each line: a name, an email, or both."),
        most=500,
        names_needed=False,
    )


class LayoutForm(forms.Form):
    """Offer a choice of what each column of a sheet holds.

    A column that staff leave alone is sent as `GUESSED`, so that it does not count as their word.
    """

    def __init__(
        self, *, sheet: Sheet, guess: Layout, choices: Sequence[tuple[str, Any]], query: QueryDict
    ) -> None:
        super().__init__()
        self.sheet, self.guess, self.labels = sheet, guess, dict(choices)
        self.chosen = choices_in(query, self.labels)
        layout = self.layout
        for column in range(sheet.width):
            kind = layout.columns.get(column, NOT_USED)
            labels = {NOT_USED: _("Not used"), **self.labels}
            now = kind if column in self.chosen.columns else GUESSED
            label = labels.pop(kind)
            if not (layout.columns or column or len(layout.headings(sheet).cells) > 1):
                label = _("One person on each line")
            self.fields[f"column-{column}"] = forms.ChoiceField(
                label=gettext("Column %(letter)s") % {"letter": column_letter(column)},
                choices=[(now, label), *labels.items()],
                initial=now,
                required=False,
            )

    def columns(self) -> list[tuple[forms.BoundField, str]]:
        """Return each column's field, with examples of its cells."""
        body = self.layout.body(self.sheet)[:50]
        return [
            (field, _join_examples([cell for row in body if (cell := row.cell(at))][:EXAMPLES]))
            for at, field in enumerate(self)
        ]

    def in_use(self) -> list[tuple[str, str]]:
        """Return each kind of thing that is read, with the headings that it is read from."""
        headings, used = self.layout.headings(self.sheet), defaultdict(list)
        for column, holds in sorted(self.layout.columns.items(), key=_names_first):
            used[holds].append(headings.cell(column))
        return [(self.labels[holds], ", ".join(filter(None, each))) for holds, each in used.items()]

    @property
    def layout(self) -> Layout:
        """Return the guess, with what staff have chosen in the query."""
        chosen = self.chosen.over(Choices(self.guess.header, {}, self.guess.repeats_are_seats))
        return chosen.layout(chosen.header or 0, self.guess.columns, plural=())


def _names_first(column: tuple[int, str]) -> tuple[bool, int]:
    return column[1] not in NAMES, column[0]


def _join_examples(examples: Sequence[str]) -> str:
    return " · ".join(Truncator(each).chars(30) for each in examples)
