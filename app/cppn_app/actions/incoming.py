"""What is pasted or dropped: pictures, sketchbooks, palettes and photos."""

import io
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from cppn import palettes
from cppn.errors import FormatError, GenomeError
from cppn.formats import png
from cppn.model.color import Palette
from cppn.model.genome import Genome
from cppn.sketchbook import Picture
from cppn_app.actions.books import Books
from cppn_app.actions.parts import Parts
from cppn_app.pages.page import PhotoUse
from cppn_app.pages.stage import Stage
from cppn_app.system.clipboard import local_files, picture_bytes, pictures_in

_SVG = "image/svg+xml"


def _svg_in(data: QMimeData) -> bytes | None:
    """Editors copy one as a picture, and icon sites as text."""
    from cppn.formats.svg_drawings import looks_like_svg

    found = bytes(data.data(_SVG).data()) if data.hasFormat(_SVG) else data.text().encode()
    return found if looks_like_svg(found) else None


def _genome_in(picture: bytes) -> Genome:
    from cppn.formats import svg

    read = png.read_genome if picture.startswith(png.SIGNATURE) else svg.read_genome
    return read(io.BytesIO(picture))


class Incoming:
    def __init__(self, stage: Stage, books: Books, parts: Parts) -> None:
        self._stage, self._books, self._parts = stage, books, parts
        self._services, self._workspace = stage.services, stage.services.workspace
        stage.dropped.connect(self.take)
        self._workspace.palette_opened.connect(self.use_palette)
        self._workspace.photo_opened.connect(self._take_photo)

    @property
    def _opens_genomes(self) -> bool:
        return self._stage.page.photo_use is not PhotoUse.SKETCH

    def paste(self) -> None:
        self.take(QApplication.clipboard().mimeData(), None)

    def take(self, data: QMimeData, place: int | None) -> None:
        """`place` is the tile that it was dropped on."""
        favourites = pictures_in(data)
        if len(favourites) == 1 and place is not None:
            self._parts.combine(place, (favourites[0], None))
        elif favourites:
            self._workspace.bring_in(favourites, place)
        elif (paths := local_files(data)) and not self._opens_genomes:
            self._take_photo(paths[0])
        elif paths:
            self._books.open_files(paths, place)
        elif picture := _svg_in(data) or picture_bytes(data):
            self._take_picture(picture, place)
        else:
            text = data.text()
            self._services.chores.run(lambda: palettes.from_clipboard(text), self.use_palette)

    def _take_picture(self, picture: bytes, place: int | None) -> None:
        if self._opens_genomes:
            with suppress(FormatError, GenomeError):
                self._workspace.bring_in([Picture(_genome_in(picture))], place)
                return
        self._take_photo(picture)

    def _take_photo(self, photo: Path | bytes) -> None:
        def sketch() -> None:
            self._stage.show_pad()
            self._stage.pad.load(photo)

        def colors() -> None:
            self._services.chores.run(lambda: palettes.from_photo(photo), self.use_palette)

        def ask() -> None:
            name = photo.name if isinstance(photo, Path) else "This picture"
            self._stage.notice.warn(
                f"{name} holds no genome. If it came from here, an editor or a website removed it.",
                {"Use as a Drawing": sketch, "Use Its Colours": colors},
            )

        uses = {PhotoUse.SKETCH: sketch, PhotoUse.COLORS: colors, PhotoUse.ASK: ask}
        uses[self._stage.page.photo_use]()

    def use_palette(self, palette: Palette) -> None:
        """It goes to the page that is on show once it has been read."""
        self._stage.page.use_palette(palette)
