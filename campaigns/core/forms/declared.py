"""Form fields for a document that declares its own labels and limits, as a game's house rules do."""

from typing import Any

from django import forms

from campaigns.core.forms.fields import Fields, Number, Switch
from campaigns.rules.documents import Document


def fields_of(document_type: type[Document]) -> Fields:
    properties = document_type.model_json_schema()["properties"]
    return {name: _field(declared) for name, declared in properties.items()}


def _field(declared: dict[str, Any]) -> forms.Field:
    label, hint = declared["title"], declared.get("description", "")
    if declared["type"] == "boolean":
        return Switch(label, hint)
    return Number(label, declared["minimum"], declared["maximum"], help_text=hint)
