"""Draw QR codes, for pages and for mail."""

from io import BytesIO

import segno
import zxingcpp
from PIL import Image, ImageOps

# A reader takes any of the eight masks. Trying each for the evenest takes most of the time, and
# our links end in random letters, which are even already.
MASK = 2
PIXELS_TO_A_SQUARE, MARGIN = 6, 4


def qr_svg(link: str) -> str:
    return segno.make(link, micro=False, error="m", mask=MASK).svg_inline(
        omitsize=True, light="#fff", border=3, svgclass=None, lineclass=None
    )


def qr_png(link: str) -> bytes:
    """Return a code for a mail. A rush makes hundreds, and ZXing is several times the faster."""
    drawn = zxingcpp.create_barcode(link, zxingcpp.BarcodeFormat.QRCode, ec_level="M").to_image(
        scale=1, add_quiet_zones=False
    )
    code = ImageOps.expand(Image.fromarray(drawn).convert("1"), MARGIN, 255)
    ImageOps.scale(code, PIXELS_TO_A_SQUARE, Image.Resampling.NEAREST).save(
        file := BytesIO(), "PNG"
    )
    return file.getvalue()
