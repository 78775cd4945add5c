"""Converts colours to sRGB by the profile that came with them."""

import io

from PIL import Image, ImageCms

_MODES = {"RGB": "RGB", "GRAY": "L", "CMYK": "CMYK"}


def by_profile(image: Image.Image, embedded: bytes) -> Image.Image | None:
    """Of an RGB, grey or CMYK image. None if the profile is for another of those."""
    profile = ImageCms.ImageCmsProfile(io.BytesIO(embedded))
    if _MODES.get(profile.profile.xcolor_space.strip()) != image.mode:
        return None  # editors leave a colour profile on a picture that they have made grey
    return ImageCms.profileToProfile(
        image,
        profile,
        ImageCms.createProfile("sRGB"),
        ImageCms.Intent.RELATIVE_COLORIMETRIC,
        "RGB",
        flags=ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOOPTIMIZE,
    )
