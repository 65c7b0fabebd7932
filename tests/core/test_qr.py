import io

import pytest
import resvg_py
import zxingcpp
from PIL import Image

from core.ui.qr import qr_svg


@pytest.mark.parametrize("link", ["http://a.test/", f"https://bunco.example.com/{'k' * 150}/"])
def test_a_pages_code_reads_as_its_link(link):
    svg = qr_svg(link).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')
    picture = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg, width=400))))
    assert zxingcpp.read_barcode(picture.convert("L")).text == link
