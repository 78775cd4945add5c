"""Info.plist, from which macOS learns of the app's file types."""

from project import WINDOW_COMMAND

IDENTIFIER = "org.cppn-studio.app"

_OWN_TYPES = (
    ("org.cppn-studio.genome", "cppn", "CPPN genome", "public.json"),
    ("org.cppn-studio.sketchbook", "cppnbook", "CPPN sketchbook", "public.data"),
)

INFO_PLIST = {
    "CFBundleExecutable": WINDOW_COMMAND,
    # Because of the `cppn` command, PyInstaller would take the whole app for a console program.
    "LSBackgroundOnly": False,
    "NSHighResolutionCapable": True,
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": identifier,
            "UTTypeDescription": description,
            "UTTypeConformsTo": [parent, "public.content"],
            "UTTypeTagSpecification": {"public.filename-extension": [extension]},
        }
        for identifier, extension, description, parent in _OWN_TYPES
    ],
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": description,
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [identifier],
        }
        for identifier, _, description, _ in _OWN_TYPES
    ],
}
