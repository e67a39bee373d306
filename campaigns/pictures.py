"""Pictures: taking them as cameras make them, and keeping them as small files with nothing but the pixels."""

import io
import os
import shutil
from pathlib import Path
from typing import IO

from django.conf import settings
from PIL import Image, ImageOps, UnidentifiedImageError

from campaigns import limits
from campaigns.keys import new_key

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP", "TIFF")
PORTRAIT_PIXELS = 512
SCENE_PIXELS = 1920

# Our own limit is checked before any decoding, and has a better message.
Image.MAX_IMAGE_PIXELS = None


class BadPicture(Exception):
    pass


def reencode(source: IO[bytes], longest_side: int) -> bytes:
    """Upright, no larger than needed, as WebP with no metadata."""
    try:
        with Image.open(source, formats=FORMATS) as opened:
            if opened.width * opened.height > limits.PICTURE_PIXELS:
                raise BadPicture(f"That picture has more than {limits.PICTURE_PIXELS // 10**6} megapixels.")
            opened.draft("RGB", (longest_side, longest_side))
            picture = ImageOps.exif_transpose(opened).convert("RGBA" if opened.has_transparency_data else "RGB")
    except UnidentifiedImageError as error:
        raise BadPicture("That file is not a JPEG, PNG, WebP, GIF, AVIF, BMP or TIFF picture.") from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise BadPicture("That picture is damaged or cut short.") from error
    picture.thumbnail((longest_side, longest_side))
    picture.info = {}
    encoded = io.BytesIO()
    picture.save(encoded, "WEBP", quality=82, method=2)
    return encoded.getvalue()


def folder_of(campaign_key: str) -> Path:
    return Path(settings.PICTURES_DIR) / campaign_key


def path_of(campaign_key: str, picture_key: str) -> Path:
    return folder_of(campaign_key) / f"{picture_key}.webp"


def store(campaign_key: str, encoded: bytes, picture_key: str = "") -> str:
    """A file is never changed or dropped afterwards, so that undo can bring it back."""
    picture_key = picture_key or new_key()
    folder_of(campaign_key).mkdir(parents=True, exist_ok=True)
    with path_of(campaign_key, picture_key).open("wb") as file:
        file.write(encoded)
        file.flush()
        os.fsync(file.fileno())
    return picture_key


def bytes_stored(campaign_key: str) -> int:
    return sum(path.stat().st_size for path in folder_of(campaign_key).glob("*.webp"))


def delete_all(campaign_key: str) -> None:
    shutil.rmtree(folder_of(campaign_key), ignore_errors=True)
