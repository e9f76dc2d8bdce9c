#!/bin/bash
# The roundtable command in the container, able to sign in to Open WebUI.
export WEBUI_ADMIN_PASSWORD="${WEBUI_ADMIN_PASSWORD:-$(cat /secrets/webui-password)}"
# "docker compose cp" keeps the host's owner, and root has given up its right to read other users' files.
config="$ROUNDTABLE_HOME/roundtable.yaml"
[ ! -e "$config" ] || [ -r "$config" ] || chown --no-dereference "$(id -u):$(id -g)" "$config"
exec node /app/bin/roundtable.js "$@"
