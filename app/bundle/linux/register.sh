#!/bin/sh
# Puts CPPN Studio in this user's menu, and opens .cppn and .cppnbook files with it.
# Run it again after moving the folder. `register.sh --remove` undoes it.
set -eu
here=$(dirname "$(readlink -f "$0")")
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/cppn-studio.desktop
types=$share/mime/packages/cppn-studio.xml
icon=$share/icons/hicolor/256x256/apps/cppn-studio.png

case ${1-} in
--remove)
    rm -f "$entry" "$types" "$icon"
    echo "CPPN Studio is no longer registered."
    ;;
"")
    install -D -m 644 "$here/desktop/cppn-studio.xml" "$types"
    install -D -m 644 "$here/desktop/cppn-studio.png" "$icon"
    mkdir -p "$share/applications"
    # A desktop entry unescapes its Exec line twice, and gives % a meaning.
    program=$(printf %s "$here/cppn-studio" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    {
        grep -v '^Exec=' "$here/desktop/cppn-studio.desktop"
        printf 'Exec="%s" %%F\n' "$program"
    } >"$entry"
    echo "CPPN Studio is in the menu, and opens .cppn and .cppnbook files."
    ;;
*)
    echo "Usage: $0 [--remove]" >&2
    exit 2
    ;;
esac

# A desktop that lacks one of these tools does not use its database either.
update-mime-database "$share/mime" 2>/dev/null || true
update-desktop-database "$share/applications" 2>/dev/null || true
