"""For a screen: the picture as it is."""

from cppn_app.dialogs.purposes.kit import Offer

OFFERS = (
    Offer("The picture", "picture", ("PNG", "PNG, 16 bits", "JPEG", "WebP", "TIFF", "SVG")),
    Offer("Indexed, in exactly its inks", "indexed", ("PNG",)),
)
