"""Stores a list of records as fields of one form."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...components.forms import Form, Forms

FormRow = Mapping[str, object]


class RowList(NamedTuple):
    """A list whose rows have the fields `<name>-<number>-<part>`.

    The field `name` lists the numbers of the rows in order. Removing a row renumbers no other.
    """

    name: str

    def get_field_name(self, number: int, part: str) -> str:
        return f"{self.name}-{number}-{part}"

    def build_fields(self, rows: Iterable[FormRow]) -> dict[str, object]:
        rows_by_number = dict(enumerate(rows))
        fields: dict[str, object] = {self.name: " ".join(map(str, rows_by_number))}
        for number, row in rows_by_number.items():
            fields |= {self.get_field_name(number, part): value for part, value in row.items()}
        return fields

    def list_numbers(self, form: Form) -> list[int]:
        return [int(number) for number in form.get_text(self.name).split()]

    def add(self, forms: Forms, form_key: str, row: FormRow) -> int:
        """Append `row` under a number that no current or saved row has, and return that number."""
        form = forms[form_key]
        numbers = self.list_numbers(form)
        number = max([-1, *numbers, *self.list_numbers(form._replace(edited_values={}))]) + 1
        for part, value in row.items():
            forms.set_field(form.get_field_id(self.get_field_name(number, part)), value)
        forms.set_field(form.get_field_id(self.name), " ".join(map(str, [*numbers, number])))
        return number

    def remove(self, forms: Forms, form_key: str, number: int) -> None:
        form = forms[form_key]
        # Reset the row's fields, so that adding and removing a row leaves no unsaved edit.
        for field in form.edited_values:
            if field.startswith(self.get_field_name(number, "")):
                forms.set_field(form.get_field_id(field), form.initial_values.get(field, ""))
        remaining_numbers = (str(other) for other in self.list_numbers(form) if other != number)
        forms.set_field(form.get_field_id(self.name), " ".join(remaining_numbers))
