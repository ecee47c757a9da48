"""Workbooks written by hand, so that a test decides every tag."""

import io
import zipfile
from itertools import groupby
from xml.sax.saxutils import escape

SHEET_PART = "xl/worksheets/sheet1.xml"


def zipped(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return saved.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def excel_parts(rows, strings="<si><t>number</t></si>"):
    """A workbook as Excel writes it, with its text in a shared table."""
    links = [("a", "worksheet", "worksheets/sheet1.xml"), ("b", "sharedStrings", "/xl/sharedStrings.xml")]
    return {
        "xl/workbook.xml": '<workbook><sheets><sheet name="Cards" r:id="a"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": "<Relationships>"
        + "".join('<Relationship Id="{}" Type="kinds/{}" Target="{}"/>'.format(*link) for link in links)
        + "</Relationships>",
        "xl/sharedStrings.xml": f"<sst>{strings}</sst>",
        SHEET_PART: f'<worksheet><row r="1"><c r="A1" t="s"><v>0</v></c></row>{rows}</worksheet>',
    }


def ods_cell(text="", repeat=1, attributes=""):
    opening = f'<table:table-cell table:number-columns-repeated="{repeat}" {attributes}>'
    return f"{opening}<text:p>{text}</text:p></table:table-cell>"


def ods_row(*row_cells, repeat=1):
    return f'<table:table-row table:number-rows-repeated="{repeat}">{"".join(row_cells)}</table:table-row>'


def ods_parts(*rows):
    header = ods_row(ods_cell("Card<text:s/>Number"), ods_cell("Qty"), ods_cell(repeat=16_382))
    return {"content.xml": f'<table:table table:name="Cards">{header}{"".join(rows)}</table:table>'}


def as_ods(rows):
    """As LibreOffice saves it: digits become numbers, equal neighbours are one cell, and blanks fill the sheet."""

    def cell(text, repeat):
        stored = f'office:value-type="float" office:value="{int(text)}"' if text.isdigit() else ""
        return ods_cell(escape(text), repeat, stored)

    filled = (
        ods_row(*(cell(text, len(list(run))) for text, run in groupby(row)), ods_cell(repeat=16_384 - len(row)))
        for row in rows
    )
    blank = ods_row(ods_cell(repeat=16_384), repeat=2**20 - len(rows))
    table = f'<table:table table:name="Sheet1">{"".join(filled)}{blank}</table:table>'
    content = f'<?xml version="1.0" encoding="UTF-8"?><office:document-content>{table}</office:document-content>'
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})
