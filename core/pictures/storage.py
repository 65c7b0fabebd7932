"""Store each picture under the hash of its content, so that copies of an event can share it."""

import io
import secrets
from hashlib import sha256
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from core.refusal import Invalid

MAX_MEGABYTES = 10
MAX_MEGAPIXELS = 65
MOST_DECODED = 25  # Megapixels. Only a JPEG can be shrunk while it is read.
FORMATS = ["JPEG", "PNG", "WEBP", "GIF"]


def picture_path(name: str) -> Path:
    return Path(settings.DATA_DIR, "uploads", name)


def redrawn(file: IO[bytes], longest_side: int) -> tuple[str, bytes]:
    """Redraw a picture, and return its name and content.

    It comes out upright, no larger than needed, and as a JPEG unless it has transparent parts.
    """
    image = _decoded(file, longest_side)
    image.info.clear()
    content = io.BytesIO()
    if image.getchannel("A").histogram()[255] < image.width * image.height:
        ending = "png"
        image.save(content, "PNG")
    else:
        ending = "jpg"
        image.convert("RGB").save(content, "JPEG", quality=85)
    return f"{sha256(content.getvalue()).hexdigest()[:32]}.{ending}", content.getvalue()


def store_picture(name: str, content: bytes) -> None:
    path = picture_path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}")  # So that nobody is served half a file.
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _decoded(file: IO[bytes], longest_side: int) -> Image.Image:
    too_large = _("This picture has more than %(most)s megapixels. Choose a smaller one.")
    try:
        with Image.open(file, formats=FORMATS) as opened:
            if opened.width * opened.height > MAX_MEGAPIXELS * 1_000_000:
                raise Image.DecompressionBombError
            # All of a progressive JPEG is held in memory, however small it is drawn.
            if opened.info.get("progressive") and opened.width * opened.height > MOST_DECODED * 1e6:
                raise Invalid("picture", too_large % {"most": MOST_DECODED})
            opened.draft(None, (longest_side, longest_side))
            if opened.width * opened.height > MOST_DECODED * 1_000_000:
                reason = _("This picture has more than %(most)s megapixels. Save it as a JPEG.")
                raise Invalid("picture", reason % {"most": MOST_DECODED})
            return _shrunk(opened, longest_side)
    except Image.DecompressionBombError as error:
        raise Invalid("picture", too_large % {"most": MAX_MEGAPIXELS}) from error
    except (OSError, ValueError, SyntaxError) as error:
        reason = _("This picture cannot be read. Choose a JPEG, PNG, WebP or GIF.")
        raise Invalid("picture", reason) from error


def _shrunk(image: Image.Image, longest_side: int) -> Image.Image:
    """Return it small, upright and as RGBA. It is shrunk first, so that the copies are small."""
    if image.mode.startswith("I;16"):
        image = image.point(lambda shade: shade / 256).convert("L")
    if image.mode in ("1", "P") or "transparency" in image.info:  # These cannot be blended.
        image = image.convert("RGBA")
    image.thumbnail((longest_side, longest_side))
    return ImageOps.exif_transpose(image).convert("RGBA")
