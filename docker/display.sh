#!/bin/bash
# Usage: display.sh HOST:PORT PASSWORD_FILE
# Runs the X display that DISPLAY names, and shows it as a web page to whoever knows the password.
set -euo pipefail
folder=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$folder"' EXIT

tigervncpasswd -f <"$2" >"$folder/password"
Xtigervnc "$DISPLAY" -geometry 1920x1080 -nolisten tcp -AcceptSetDesktopSize=0 \
  -rfbport -1 -rfbunixpath "$folder/vnc" -SecurityTypes VncAuth -PasswordFile "$folder/password" &
for _ in {1..300}; do
  [ -S "$folder/vnc" ] && break
  sleep 0.1
done
openbox &
websockify --web /usr/share/novnc --unix-target "$folder/vnc" "$1" &
wait -n
