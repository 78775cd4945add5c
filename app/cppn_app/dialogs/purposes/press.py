"""For print: the page with its trim, and each plate."""

import numpy as np
from PySide6.QtCore import QRectF

from cppn.export import Job, proofs
from cppn.export.press import MOST_BLEED, MOST_MARGIN, MOST_TRAP
from cppn_app.dialogs.purposes.inks import InkNames, ProfileChooser
from cppn_app.dialogs.purposes.kit import Field, Offer, Proof, Subject, View, choice, length, switch

_INKS = (("RGB", "rgb"), ("Spot inks", "spot"), ("CMYK", "cmyk"))
_BITMAPS = ("TIFF", "TIFF, 16 bits", "PNG", "PNG, 16 bits")


def _fields() -> dict[str, Field]:
    profile, names = ProfileChooser(), InkNames()
    return {
        "bleed": length("Bleed", "How far it runs on beyond the trim", 0, MOST_BLEED, unset="None"),
        "marks": switch("Crop and registration marks", "They lie outside the bleed"),
        "inks": choice("Inks", "What it is printed with", _INKS),
        "profile": Field("Profile", profile, lambda: profile.value() or None).habit(),
        "names": Field("Names", names, names.shown).habit(),
        "margin": length(
            "Margin", "Bare paper inside the trim", 0, MOST_MARGIN, step=5, unset="None"
        ).advanced(),
        "trap": length(
            "Trap", "How far an ink runs under a darker one", 0, MOST_TRAP, step=0.05, unset="None"
        ).advanced(),
    }


def _prove(subject: Subject, side: int, job: Job) -> Proof:
    genome, size, output = subject
    page = size.page(genome)
    across, down = page.media.width, page.media.height
    left, top, width, height = page.trim
    trim = QRectF(left / across, top / down, width / across, height / down)
    guides = [] if page.trim == page.media else [trim]
    is_traced = output.is_traced(genome, size)
    sheet = proofs.proof(genome, size, side, job.cancel, as_curves=is_traced)
    views = [View("Page", sheet, guides)]
    notes = []
    if output.content == "separations" or size.press.inks != "rgb":
        plates = proofs.plates(genome, size, side, job.cancel)
        views += (View(each.ink.name, np.dstack(3 * [each.pixels]), guides) for each in plates)
        notes.append("1 plate." if len(plates) == 1 else f"{len(plates)} plates.")
    if guides:
        notes.append("The dashed line is the trim.")
    if is_traced and (warning := proofs.warning_of_fine_lines(genome, size, job.cancel)):
        notes.append(f"Warning: {warning}.")
    return Proof(views, " ".join(notes))


OFFERS = (
    Offer("The picture", "picture", ("PDF", *_BITMAPS, "JPEG", "SVG"), _fields, _prove),
    Offer(
        "Separations, a file for each ink",
        "separations",
        (*_BITMAPS, "PDF", "SVG"),
        _fields,
        _prove,
    ),
)
