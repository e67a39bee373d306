"""Giving a hunter, foe, scene or clue a picture."""

from collections.abc import Mapping

from django import forms
from django.core.exceptions import ValidationError

from campaigns import limits, pictures
from campaigns.actions.base import Action, action
from campaigns.errors import Forbidden
from campaigns.journal.change import Change
from campaigns.notices import Button
from campaigns.pieces import GM_ONLY, Clue, Foe, Hunter, Pictured, Scene


def picture_button(about: Mapping[str, str]) -> Button:
    return Button("Picture", "picture", about, opens=True, style="quiet", icon="picture")


@action("picture", players=True)
class SetPicture(Action):
    title = "Picture"
    submit = "Use this picture"
    file = forms.FileField(
        label="A photo or drawing",
        help_text=f"Up to {limits.PICTURE_BYTES // 2**20} MB. Its location and other hidden data are removed.",
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif,image/avif"}),
    )

    def prepare(self) -> None:
        kind = next((kind for kind in (Foe, Scene, Clue) if kind.kind in self.args), None)
        if kind and not self.visit.is_gm:
            raise Forbidden("You can change only your own hunter’s portrait.")
        self.piece: Pictured = self.subject(kind) if kind else self.hunter
        if "remove" in self.args:
            self.fields.clear()

    def buttons(self) -> list[Button]:
        remove = Button("Remove the picture", self.name, self.args.dict() | {"remove": 1}, style="quiet")
        return [remove] if self.piece.picture else []

    def clean_file(self) -> bytes:
        file = self.cleaned_data["file"]
        if file.size > limits.PICTURE_BYTES:
            raise ValidationError(f"That file is larger than {limits.PICTURE_BYTES // 2**20} MB.")
        if pictures.bytes_stored(self.table.key) > limits.CAMPAIGN_PICTURE_BYTES:
            raise ValidationError(f"A campaign holds at most {limits.CAMPAIGN_PICTURE_BYTES // 2**20} MB of pictures.")
        # A form is checked again inside the lock if the table has moved, and the slow part must not run there.
        if not hasattr(file, "encoded"):
            side = pictures.PORTRAIT_PIXELS if isinstance(self.piece, Hunter | Foe) else pictures.SCENE_PIXELS
            try:
                file.encoded = pictures.reencode(file, side)
            except pictures.BadPicture as error:
                raise ValidationError(str(error)) from error
        return bytes(file.encoded)

    def perform(self, change: Change) -> None:
        piece, encoded = self.piece, self.cleaned_data.get("file")
        if isinstance(piece, Hunter):
            change.log("sheet", f"{piece.name}’s portrait changed", audience=piece.key, hunter=piece.key)
        else:
            change.log(piece.kind, f"A {piece.kind}’s picture changed", audience=GM_ONLY)
        change.set(piece, "picture", pictures.store(self.table.key, encoded) if encoded else "")
