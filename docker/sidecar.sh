#!/bin/bash
# Starts the display, then runs `roundtable` with this script's arguments.
set -euo pipefail
here=$(dirname "$0")

[ -e "$ROUNDTABLE_HOME/roundtable.yaml" ] || cp "$here/roundtable.yaml" "$ROUNDTABLE_HOME/"
# A container that was killed leaves its display's lock behind.
rm -f "/tmp/.X${DISPLAY#:}-lock"
bash "$here/display.sh" 0.0.0.0:6080 /secrets/display-password &
exec roundtable "$@"
