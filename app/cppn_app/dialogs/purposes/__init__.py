"""What an export can be for. Each file has the settings and the previews of one kind of work."""

from cppn_app.dialogs.purposes import laser, logo, pen, press, screen, solid
from cppn_app.dialogs.purposes.kit import Purpose

PURPOSES = (
    Purpose("Screen", "Pictures and logos, in pixels", (*screen.OFFERS, logo.OFFER)),
    Purpose("Print", "Pages for a printer or a press", (*press.OFFERS, logo.OFFER), 30),
    Purpose("Pen", "Strokes for a plotter", (pen.OFFER,), 28),
    Purpose("Laser", "Sheets and stencils to cut", (laser.OFFER,), 30),
    Purpose("3D", "Solids, and height and normal maps", solid.OFFERS, 10),
)
