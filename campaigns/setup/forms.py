"""The forms of the home page."""

from hmac import compare_digest
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError

from campaigns.core.forms.fields import NameField, Pick, Switch
from campaigns.core.game_api.game import GAMES, Game
from campaigns.core.util.keys import new_key
from campaigns.rules.documents import Document


class HostForm(forms.Form):
    """Asks for the host password, if the server has one and this browser has not given it yet."""

    def __init__(self, *args: Any, trusted: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        self.request_key = new_key()
        if not trusted:
            help_text = "Whoever runs this server has it."
            widget = forms.PasswordInput({"autocomplete": "current-password"}, render_value=True)
            self.fields["password"] = forms.CharField(label="Host password", help_text=help_text, widget=widget)

    def clean_password(self) -> str:
        if not compare_digest(self.cleaned_data["password"].encode(), settings.HOST_PASSWORD.strip().encode()):
            raise ValidationError("That is not this server’s host password.")
        return ""


class CampaignForm(HostForm):
    name = NameField("Campaign name")
    core = Switch("Core rules only", "Turns the extras off, whatever is set below")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["game"] = Pick("Game", [(game.key, game.name) for game in GAMES.values()])
        for game in GAMES.values():
            defaults = game.rules_type().model_dump()
            for name, field in game.house_rule_fields().items():
                field.initial, field.required = defaults[name], False
                self.fields[f"{game.key}.{name}"] = field

    def house_rules(self) -> list[tuple[Game, list[forms.BoundField]]]:
        return [(game, [self[f"{game.key}.{name}"] for name in game.house_rule_fields()]) for game in GAMES.values()]

    def has_wrong_rule(self) -> bool:
        return any("." in name for name in self.errors)

    def rules(self, game: Game) -> Document:
        # A script may send only a name and a game. It gets the default rules, and not every switch turned off.
        sent = {name: self.cleaned_data[f"{game.key}.{name}"] for name in game.house_rule_fields()}
        chosen = {name: value for name, value in sent.items() if value is not None} if "rules" in self.data else {}
        return game.rules_type.model_validate(chosen | dict(game.core_rules if self.cleaned_data["core"] else {}))
