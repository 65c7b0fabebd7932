"""Draw QR codes, for pages and for mail."""

from io import BytesIO

import segno
from PIL import Image, ImageOps

# A reader takes any of the eight masks. Trying each for the evenest takes most of the time, and
# our links end in random letters, which are even already.
MASK = 2
PIXELS_TO_A_SQUARE, MARGIN = 6, 4


def qr_svg(link: str) -> str:
    return _code(link).svg_inline(
        omitsize=True, light="#fff", border=3, svgclass=None, lineclass=None
    )


def qr_png(link: str) -> bytes:
    rows = _code(link).matrix
    dark = Image.frombytes("L", (len(rows), len(rows)), b"".join(rows))
    code = ImageOps.expand(dark.point([255] + [0] * 255, "1"), MARGIN, 255)
    ImageOps.scale(code, PIXELS_TO_A_SQUARE, Image.Resampling.NEAREST).save(
        file := BytesIO(), "PNG"
    )
    return file.getvalue()


def _code(link: str) -> segno.QRCode:
    return segno.make(link, micro=False, error="m", mask=MASK)
