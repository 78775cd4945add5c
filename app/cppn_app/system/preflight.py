"""Says plainly what Qt would otherwise abort over. `make` runs this as a module."""

import ctypes
import os
import sys

# The libraries that Qt loads, with their Debian and their Fedora packages.
_ALWAYS = {
    "libEGL.so.1": ("libegl1", "mesa-libEGL"),
    "libGL.so.1": ("libgl1", "mesa-libGL"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
_FOR_X11 = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}

NO_DISPLAY = "There is no display to open a window on. `cppn evolve -o DIR` breeds without one."


def _platform() -> str:
    guess = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    return os.environ.get("QT_QPA_PLATFORM") or guess if sys.platform == "linux" else "native"


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def has_display() -> bool:
    if _platform() != "xcb":
        return True
    if not os.environ.get("DISPLAY") or not _loads("libxcb.so.1"):
        return bool(os.environ.get("DISPLAY"))
    xcb = ctypes.CDLL("libxcb.so.1")  # DISPLAY may name a server that is not there
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # A good connection stays open: a server with no other client would restart on losing it.
    return not xcb.xcb_connection_has_error(connection)


def missing_libraries() -> str | None:
    """A message with the command that installs them."""
    if sys.platform != "linux":
        return None
    needed = _ALWAYS | (_FOR_X11 if _platform() == "xcb" else {})
    missing = [packages for library, packages in needed.items() if not _loads(library)]
    if not missing:
        return None
    debian, fedora = (" ".join(names) for names in zip(*missing, strict=True))
    return (
        "Qt needs system libraries that are missing. Install them with\n"
        f"  sudo apt install {debian}   (Debian, Ubuntu)\n"
        f"  sudo dnf install {fedora}   (Fedora)"
    )


if __name__ == "__main__":
    sys.exit(missing_libraries() if sys.argv[1:] == ["libraries"] else int(not has_display()))
