from typing import Any

from django import forms
from django.core.files import File

from ontologies.knowledge import hermit, limits
from ontologies.knowledge.tabular.mapping import ROLE_LABELS, SEPARATORS, Role
from ontologies.models import Ontology


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[File]:
        files = [forms.FileField.clean(self, file) for file in data or [None]]
        if sum(file.size for file in files) > limits.MOST_BYTES:
            megabytes = limits.MOST_BYTES // limits.MEGABYTE
            raise forms.ValidationError(f"The files come to more than {megabytes:,} MB, which is the limit.")
        return files


class UploadForm(forms.Form):
    files = FilesField(  # type: ignore[assignment]
        allow_empty_file=True,  # the reader says which one is empty
        help_text="Choose several to read them as one, such as an ontology and those that it imports.",
        error_messages={"required": "Choose at least one file."},
    )
    name = forms.CharField(
        max_length=150, required=False, help_text="If you leave this empty, the file’s name is used."
    )
    hermit = forms.BooleanField(
        required=False,
        label="Reason fully, with HermiT",
        help_text="Worth it if classes are defined with “or”, “not”, “only” or counts. "
        f"It may take up to {limits.MOST_HERMIT_SECONDS // 60} minutes.",
    )

    def __init__(self, data: Any, files: Any, ontology: Ontology | None) -> None:
        super().__init__(data, files)
        if ontology:
            del self.fields["name"]
            self.fields["hermit"].initial = ontology.latest_version().upload.uses_hermit
        if not hermit.is_available():
            del self.fields["hermit"]


class RenameForm(forms.ModelForm):
    class Meta:
        model = Ontology
        fields = ["name"]


class SheetForm(forms.Form):
    """The mapping of one sheet in a table's preview."""

    include = forms.BooleanField(required=False, label="Use this sheet")
    class_name = forms.CharField(max_length=100, label="Each row is a")

    def __init__(self, data: Any, sheet: dict[str, Any], position: int) -> None:
        self.sheet, guessed = sheet, sheet["mapping"]
        initial = {"include": not guessed["skip"], "class_name": guessed["class"]}
        super().__init__(data, prefix=f"sheet{position}", initial=initial)
        for number, heading in enumerate(sheet["header"]):
            column = guessed["columns"][heading]
            self.fields[f"role{number}"] = forms.ChoiceField(
                choices=list(ROLE_LABELS.items()),
                initial=column["role"],
                widget=forms.Select({"aria-label": f"What “{heading}” holds"}),
            )
            self.fields[f"separator{number}"] = forms.ChoiceField(
                choices=[("", "One value"), *((name, f"Split at {name}") for name in SEPARATORS)],
                initial=column["separator"],
                required=False,
                widget=forms.Select({"aria-label": f"Values in each cell of “{heading}”"}),
            )

    def clean(self) -> None:
        roles = [self.cleaned_data.get(f"role{number}") for number in range(len(self.sheet["header"]))]
        if self.cleaned_data["include"] and roles.count(Role.NAME) > 2:
            raise forms.ValidationError(f"Mark at most two columns as “{ROLE_LABELS[Role.NAME]}”.")

    def mapping(self) -> dict[str, Any]:
        """As chosen so far, valid or not."""
        columns = {
            heading: {"role": self[f"role{number}"].value(), "separator": self[f"separator{number}"].value() or ""}
            for number, heading in enumerate(self.sheet["header"])
        }
        chosen = {"class": self["class_name"].value().strip(), "skip": not self["include"].value(), "columns": columns}
        chosen["names"] = [heading for heading, column in columns.items() if column["role"] == Role.NAME]
        return self.sheet["mapping"] | chosen
