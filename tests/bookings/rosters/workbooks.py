"""Save rows in each kind of workbook, with writers that share no code with the reader."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import xlwt

ODF = "urn:oasis:names:tc:opendocument:xmlns"
ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"


def saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def xlsx(*sheets):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    return saved(book)


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Guests")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    return saved(book)


def ods(rows):
    def cell(value):
        kind = f'float" office:value="{value}' if isinstance(value, int) else "string"
        if str(value).startswith("#"):  # This is how LibreOffice saves a formula that failed.
            kind += '" office:string-value="" calcext:value-type="error'
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f'<table:table-cell office:value-type="{kind}">{text}</table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    # LibreOffice ends a formatted sheet with one row that stands for all the empty ones.
    body += (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    spaces = " ".join(f'xmlns:{each}="{ODF}:{each}:1.0"' for each in ("office", "table", "text"))
    spaces += (
        ' xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"'
    )
    return zipped(
        {
            "mimetype": ODS_TYPE,
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{ODF}:manifest:1.0"/>',
            "content.xml": (
                f"<office:document-content {spaces}><office:body><office:spreadsheet>"
                f'<table:table table:name="Guests">{body}</table:table>'
                "</office:spreadsheet></office:body></office:document-content>"
            ),
        }
    )


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()
