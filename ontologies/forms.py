from typing import Any, cast

from django import forms
from django.core.files import File

from ontologies.knowledge import hermit, limits
from ontologies.knowledge.tabular.mapping import ROLE_LABELS, SEPARATORS, Repeats, Role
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
        help_text="Choose several to read them as one source, such as tables that refer to each other.",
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
        if not hermit.is_available() or (ontology and ontology.latest_version().is_table):
            del self.fields["hermit"]


class RenameForm(forms.ModelForm):
    class Meta:
        model = Ontology
        fields = ["name"]


class SheetForm(forms.Form):
    """The mapping of one sheet in a table's preview."""

    include = forms.BooleanField(required=False, label="Use this sheet")
    class_name = forms.CharField(
        max_length=100,
        required=False,
        label="Each row is a",
        help_text="One noun, such as “planet”. Without one, questions say “Which of these”.",
    )
    name = forms.ChoiceField(required=False, label="Its name is under")
    second_name = forms.ChoiceField(required=False, label="Together with")
    repeats = forms.ChoiceField(
        required=False,
        label="Rows with the same name are",
        choices=[(Repeats.NAMESAKES, "Different things"), (Repeats.SAME, "One thing")],
    )
    encoding = forms.ChoiceField(required=False, label="The right spelling is")
    headings = forms.BooleanField(required=False, label="The table has headings")
    transposed = forms.BooleanField(required=False, label="It lies on its side: each column is a thing")
    fill = forms.BooleanField(required=False, label="An empty cell in the first column repeats the one above")

    def __init__(self, data: Any, sheet: dict[str, Any], position: int) -> None:
        self.sheet, self.shown = sheet, sheet["mapping"]
        names = [str(sheet["header"].index(heading)) for heading in self.shown["names"]]
        initial = self.shown | dict(zip(("name", "second_name"), names, strict=False))
        initial |= {"include": not self.shown["skip"], "class_name": self.shown["class"] if self.shown["noun"] else ""}
        super().__init__(data, prefix=f"sheet{position}", initial=initial, label_suffix="")
        columns = [(str(number), heading) for number, heading in enumerate(sheet["header"])]
        self._offer("name", [*columns, ("", "No column: each row is a fact or an event")])
        self._offer("second_name", [("", "No other column"), *columns])
        self._offer("encoding", list(sheet["spellings"].items()))
        for number, heading in enumerate(sheet["header"]):
            if heading not in self.shown["names"]:
                self._add_column(number, heading)

    def _offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = choices

    def _add_column(self, number: int, heading: str) -> None:
        column = self.shown["columns"][heading]
        self.fields[f"role{number}"] = forms.ChoiceField(
            choices=list(ROLE_LABELS.items()),
            initial=column["role"],
            widget=forms.Select({"aria-label": f"What “{heading}” holds"}),
        )
        self.fields[f"separator{number}"] = forms.ChoiceField(
            choices=[
                ("", "One value"),
                *((name, "Split at “and”" if name == "ands" else f"Split at {name}") for name in SEPARATORS),
            ],
            initial=column["separator"],
            required=False,
            widget=forms.Select({"aria-label": f"Values in each cell of “{heading}”"}),
        )

    def mapping(self) -> dict[str, Any]:
        """All that the valid form says."""
        said, header = self.cleaned_data, self.sheet["header"]
        chosen = {name: said[name] for name in ("headings", "transposed", "fill")}
        chosen |= {name: said[name] for name in ("repeats", "encoding") if said[name]}
        chosen |= {
            "class": said["class_name"] or self.shown["class"],
            "noun": bool(said["class_name"]),
            "skip": not said["include"],
            "names": list(dict.fromkeys(header[int(said[name])] for name in ("name", "second_name") if said[name])),
            "columns": self.shown["columns"]
            | {
                heading: {"role": said[f"role{number}"], "separator": said[f"separator{number}"]}
                for number, heading in enumerate(header)
                if f"role{number}" in said
            },
        }
        return self.shown | chosen

    def changes_shape(self) -> bool:
        """Whether the columns on the page are no longer those that would be read."""
        mapping = self.mapping()
        return any(
            mapping[name] != self.shown[name] for name in ("headings", "transposed", "fill", "encoding", "names")
        )

    def choices(self) -> dict[str, Any]:
        """Only what the author has said, now or before, so that the rest is guessed afresh."""
        mapping, before = self.mapping(), self.sheet["choices"]
        said = before | {name: value for name, value in mapping.items() if value != self.shown[name]}
        if said.get("noun", "class" in said):
            said |= {"class": mapping["class"], "noun": True}
        said["columns"] = {
            heading: column
            for heading, column in mapping["columns"].items()
            if column["role"] != Role.NAME
            and (heading in before.get("columns", {}) or column != self.shown["columns"][heading])
        }
        if any(mapping[name] != self.shown[name] for name in ("headings", "transposed")):  # the headings are others
            said = {name: said[name] for name in ("headings", "transposed", "encoding", "skip") if name in said}
        return {"columns": {}} | said | {"file": mapping["file"], "sheet": mapping["sheet"], "partial": True}
