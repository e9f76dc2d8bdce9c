#!/bin/bash
# Usage: secrets.sh FOLDER
# Makes this installation's passwords, once.
set -euo pipefail
cd "$1"
umask 077

generate() { [ -s "$1" ] || head -c "$2" /dev/urandom | base64 | tr '+/' 'xy' >"$1"; }
generate webui-password 18
generate webui-secret 33
# VNC reads only eight characters of a password.
generate display-password 6
