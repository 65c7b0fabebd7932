"""Draw QR codes, for pages, mail and the terminal."""

import re
from io import BytesIO

import segno
import zxingcpp
from PIL import Image, ImageOps

MASK = 2  # A reader takes any of the eight, so there is no need to try each.
PIXELS_TO_A_SQUARE, MARGIN = 6, 4
DARK_RUN = re.compile(b"\0+")


def qr_svg(link: str) -> str:
    code = _squares(link, margin=3)
    size = code.width
    runs = ((*divmod(run.start(), size), len(run[0])) for run in DARK_RUN.finditer(code.tobytes()))
    lines = "".join(f"M{x} {y}.5h{length}" for y, x, length in runs)
    return (
        f'<svg viewBox="0 0 {size} {size}"><path fill="#fff" d="M0 0h{size}v{size}H0z"/>'
        f'<path stroke="#000" d="{lines}"/></svg>'
    )


def qr_png(link: str) -> bytes:
    code, file = _squares(link, MARGIN).convert("1"), BytesIO()
    ImageOps.scale(code, PIXELS_TO_A_SQUARE, Image.Resampling.NEAREST).save(file, "PNG")
    return file.getvalue()


def print_qr(link: str) -> None:
    """Print a code in the terminal, at twice the size if it has no block characters."""
    code = segno.make(link, micro=False, mask=MASK)
    try:
        code.terminal(compact=True)
    except UnicodeEncodeError:
        code.terminal()


def _squares(link: str, margin: int) -> Image.Image:
    """Return a code with a pixel for each square. ZXing is several times as fast as Segno."""
    code = zxingcpp.create_barcode(link, zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    return ImageOps.expand(Image.fromarray(code.to_image(add_quiet_zones=False)), margin, 255)
