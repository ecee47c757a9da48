"""Reading the XML parts of a zipped workbook, within limits on what it may expand to."""

import zipfile
from collections.abc import Callable
from xml.parsers import expat

from common.refusals import TooLarge
from common.sheets import MAX_CELLS, MAX_UNPACKED_BYTES

MAX_DEPTH = 100

Attributes = dict[str, str]


class Archive:
    def __init__(self, zipped: zipfile.ZipFile) -> None:
        self._zipped = zipped
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in zipped.infolist()}
        self._bytes_left = self._characters_left = MAX_UNPACKED_BYTES
        self._cells_left = MAX_CELLS

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def spend(self, *, cells: int, characters: int) -> None:
        """Account for content before it is built: a workbook can repeat one cell any number of times."""
        self._cells_left -= cells
        self._characters_left -= characters
        if self._cells_left < 0 or self._characters_left < 0:
            raise _too_large()

    def walk(
        self,
        name: str,
        on_start: Callable[[str, Attributes], None],
        on_end: Callable[[str], None] | None = None,
        on_text: Callable[[str], None] | None = None,
    ) -> None:
        """Stream a part's elements, by their names without prefix, so that no tree is held in memory."""
        open_tags: list[str] = []

        def start(tag: str, attributes: Attributes) -> None:
            open_tags.append(tag.rpartition(":")[2])
            if len(open_tags) > MAX_DEPTH:
                raise ValueError("elements nest too deeply")
            on_start(open_tags[-1], attributes)

        def end(_: str) -> None:
            tag = open_tags.pop()
            if on_end:
                on_end(tag)

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.StartElementHandler = start
        parser.EndElementHandler = end
        parser.CharacterDataHandler = on_text
        parser.Parse(self._unpack(name), True)

    def elements(self, name: str, *tags: str) -> list[tuple[str, Attributes]]:
        """The elements of a small part that have one of these tags, in order."""
        found = []

        def keep(tag: str, attributes: Attributes) -> None:
            if tag in tags:
                # Keeping an element takes about as much memory as ten cells.
                self.spend(cells=10, characters=0)
                found.append((tag, attributes))

        self.walk(name, keep)
        return found

    def _unpack(self, name: str) -> bytes:
        part = self._parts[name.lower()]
        # Only with these methods does zipfile stop at the size asked for, whatever the archive claims.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("workbooks do not use this compression")
        self._bytes_left -= part.file_size
        if self._bytes_left < 0:
            raise _too_large()
        with self._zipped.open(part) as stream:
            return stream.read(part.file_size)


def _refuse_doctype(*_: object) -> None:
    raise ValueError("a doctype can define entities that expand without limit")


def _too_large() -> TooLarge:
    return TooLarge(
        "workbook_too_large",
        f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB or {MAX_CELLS:,} cells. "
        "Save the one sheet that is needed as CSV.",
    )
