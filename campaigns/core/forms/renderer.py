"""Draws forms with the templates in templates/core/forms/."""

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.text import slugify


class TidyBoundField(forms.BoundField):
    @property
    def auto_id(self) -> str:
        """A field's name may be a path with spaces in it, such as "sheet.skills.Animal Ken"."""
        return slugify(super().auto_id.replace(".", "-"))


class Renderer(TemplatesSetting):
    form_template_name = "core/forms/form.html"
    field_template_name = "core/forms/field.html"
    bound_field_class = TidyBoundField
