"""Give a form that adds a record an id, so that sending it twice adds one."""

from uuid import UUID, uuid4, uuid5

from django import forms


class AddingForm(forms.Form):
    """This form adds a record, and adds it once however often it is sent."""

    id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)

    @property
    def request_id(self) -> UUID:
        """Return an id for what was sent. After the Back button, the page may send another."""
        return uuid5(self.cleaned_data["id"], repr(sorted(self.cleaned_data.items())))
