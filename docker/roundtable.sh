#!/bin/bash
# The roundtable command in the container, able to sign in to Open WebUI.
export WEBUI_ADMIN_PASSWORD="${WEBUI_ADMIN_PASSWORD:-$(cat /secrets/webui-password)}"
exec node /app/bin/roundtable.js "$@"
