from typing import Any

from django import forms

from assessments.models import Slot


class RemarkForm(forms.Form):
    accepted = forms.TypedMultipleChoiceField(coerce=int, required=False)
    is_void = forms.BooleanField(required=False)

    def __init__(self, data: Any, slot: Slot) -> None:
        super().__init__(data)
        self.fields["accepted"].choices = [(option["id"], option["text"]) for option in slot.version.options]  # type: ignore[attr-defined]
