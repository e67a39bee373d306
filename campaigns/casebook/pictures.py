"""Giving a hunter, a page or a clue a picture."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models.fields.json import KT
from django.template.defaultfilters import filesizeformat

from campaigns.core.actions.base import Action, action
from campaigns.core.actions.menus import Heading, menu_item
from campaigns.core.journal import kinds
from campaigns.core.journal.change import Change
from campaigns.core.rendering import pictures
from campaigns.core.rendering.photos import BadPicture, reencode
from campaigns.core.state.notices import Button
from campaigns.core.state.pieces import PIECE_KINDS, Hunter, Page, Pictured
from campaigns.core.util import limits
from campaigns.core.util.refusals import Forbidden
from campaigns.models import Effect, StoredPiece

# HEIC is listed last and by its file endings, so that an iPhone still converts its photographs to JPEG.
ACCEPTED = "image/jpeg,image/png,image/webp,image/gif,image/avif,image/bmp,image/tiff,.heic,.heif"


def picture_button(about: Mapping[str, str]) -> Button:
    return Button("Picture", "picture", about, opens=True, style="quiet", icon="picture")


class PictureField(forms.FileField):
    """Its cleaned value is the picture, encoded for storing."""

    def __init__(self, label: str, campaign_key: str, side: int = pictures.SCENE_PIXELS, required: bool = True) -> None:
        hint = f"Up to {limits.PICTURE_BYTES // 2**20} MB. Its location and other hidden data are removed."
        super().__init__(label=label, help_text=hint, required=required, widget=forms.FileInput({"accept": ACCEPTED}))
        self.campaign_key, self.side = campaign_key, side

    def clean(self, data: Any, initial: Any = None) -> bytes:
        if not (file := super().clean(data)):
            return b""
        if file.size > limits.PICTURE_BYTES:
            raise ValidationError(f"That file is larger than {limits.PICTURE_BYTES // 2**20} MB.")
        if pictures.bytes_stored(self.campaign_key) > limits.CAMPAIGN_PICTURE_BYTES:
            raise ValidationError(
                f"A campaign holds at most {limits.CAMPAIGN_PICTURE_BYTES // 2**20} MB of pictures. "
                "The GM can make room with “Unused pictures” in the menu."
            )
        # If the table has changed, the form is checked again inside the lock. Keep the result, as encoding is slow.
        if not hasattr(file, "encoded"):
            try:
                file.encoded = reencode(file, self.side)
            except BadPicture as error:
                raise ValidationError(str(error)) from error
        return bytes(file.encoded)


@action("picture", players=True)
class SetPicture(Action):
    title = "Picture"
    submit = "Use this picture"

    def prepare(self) -> None:
        pictured = (kind for kind in PIECE_KINDS.values() if issubclass(kind, Pictured) and kind is not Hunter)
        kind = next((kind for kind in pictured if kind.kind in self.args), None)
        if kind and not self.visit.is_gm:
            raise Forbidden("You can change only your own hunter’s portrait.")
        self.piece: Pictured = self.named.piece(kind) if kind else self.named.hunter
        if isinstance(self.piece, Page):
            self.piece = self.table.find(Page, self.piece.page_key) or self.piece
        if "remove" not in self.args:
            side = pictures.PORTRAIT_PIXELS if isinstance(self.piece, Hunter) else pictures.SCENE_PIXELS
            self.fields["file"] = PictureField("A photo or drawing", self.table.key, side)

    def buttons(self) -> list[Button]:
        remove = Button("Remove the picture", self.name, self.args.dict() | {"remove": 1}, style="quiet")
        return [remove] if self.piece.picture else []

    def perform(self, change: Change) -> None:
        piece, encoded = self.piece, self.cleaned_data.get("file")
        if isinstance(piece, Hunter):
            change.log(kinds.SHEET, f"{piece.name}’s portrait changed", hunter=piece.key)
        else:
            change.log(kinds.kind_of(piece.kind), f"A {piece.kind}’s picture changed", prep=True)
        change.set(piece, "picture", pictures.store(self.table.key, encoded) if encoded else "")


@action("free-pictures")
class FreePictures(Action):
    title = "Unused pictures"
    submit = "Delete them for good"

    def prepare(self) -> None:
        present = StoredPiece.objects.filter(campaign=self.table.campaign_id, present=True)
        in_use = set(present.values_list(KT("data__picture"), flat=True))
        in_use |= {
            key for found in present.values_list("data__attachments", flat=True) if found for key in found.values()
        }
        self.unused = pictures.stored_besides(self.table.key, in_use)
        size = filesizeformat(sum(path.stat().st_size for path in self.unused))
        self.intro = (
            f"Pictures that were replaced or removed are kept for Undo: {len(self.unused)} now, taking {size}. "
            "Once they are deleted, Undo and Restore bring things back without them."
        )
        if not self.unused:
            self.intro, self.submit = "Every stored picture is in use, so there is nothing to delete.", "Done"

    def perform(self, change: Change) -> None:
        freed, campaign = {path.stem for path in self.unused}, self.table.campaign_id
        for effect in Effect.objects.filter(campaign=campaign, path="picture"):
            if freed & {effect.before, effect.operation[1]}:
                before, after = ("" if key in freed else key for key in (effect.before, effect.operation[1]))
                Effect.objects.filter(pk=effect.pk).update(before=before, operation=["set", after])
        for effect in Effect.objects.filter(campaign=campaign, path="attachments"):
            before, after = (_without(freed, shown) for shown in (effect.before or {}, effect.operation[1]))
            Effect.objects.filter(pk=effect.pk).update(before=before, operation=["set", after])
        for key, data in StoredPiece.objects.filter(campaign=campaign, present=False).values_list("key", "data"):
            if data.get("picture") in freed:
                change.amend(change.piece(key), picture="")
            if freed & {*data.get("attachments", {}).values()}:
                change.amend(change.piece(key), attachments=_without(freed, data["attachments"]))
        for path in self.unused:
            transaction.on_commit(partial(path.unlink, missing_ok=True))


def _without(freed: set[str], attachments: dict[str, str]) -> dict[str, str]:
    return {name: key for name, key in attachments.items() if key not in freed}


menu_item(Heading.KEEPING, "Unused pictures", "picture", action="free-pictures", order=40)
