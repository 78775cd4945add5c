"""For a laser: the stack, and each of its sheets."""

from cppn.errors import stop_if_set
from cppn.export import Cut, Job
from cppn.export.cutting import FEWEST_SHEETS, LARGEST_SIDE, MOST_SHEETS, THICKEST, THINNEST
from cppn_app.dialogs.purposes.kit import Field, Offer, Proof, Subject, View, count, length, switch


def sheets_field() -> Field:
    tip = "How many a paper picture is made of"
    return count("Sheets", tip, FEWEST_SHEETS, MOST_SHEETS, unset="As shown")


def _fields() -> dict[str, Field]:
    usual = Cut()
    return {
        "sheets": sheets_field(),
        "least": length(
            "Least width", "No part of a sheet is thinner", usual.least, THICKEST, least=THINNEST
        ).habit(),
        "frame": length(
            "Frame", "It covers the picture's edge", None, LARGEST_SIDE, step=2, unset="To suit"
        ).advanced(),
        "hole": length("Holes", "Across each registration hole", usual.hole, THICKEST, unset="None")
        .advanced()
        .habit(),
        "bridges": switch(
            "Bridge islands", "Otherwise they are all dropped", usual=usual.bridges
        ).advanced(),
    }


def _prove(subject: Subject, side: int, job: Job) -> Proof:
    from cppn.export.sheets import cut_out  # shapely is slow to import

    piece = cut_out(subject.genome, subject.size, job)
    views = [View("Stack" if piece.is_stack else "Sprayed", piece.preview(side))]
    for index in range(len(piece.sheets)):
        stop_if_set(job.cancel)
        views.append(View(f"Sheet {index + 1}", piece.preview(side, index)))
    return Proof(views, f"{piece.summary}.")


OFFER = Offer("Sheets", "sheets", ("SVG", "DXF"), _fields, _prove)
