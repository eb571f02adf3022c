#!/bin/sh
# Writes .env in the current folder, with new passwords and a table code for docker compose.
set -eu
umask 077

pick() { LC_ALL=C tr -dc "$1" </dev/urandom 2>/dev/null | head -c "$2"; }

if [ ! -e .env ]; then
    cat >.env <<END
MQTT_PASSWORD=$(pick a-z0-9 32)
REDIS_PASSWORD=$(pick a-z0-9 32)
TABLE_CODE=$(pick 2-9A-HJKMNP-Z 5)
END
fi
echo "The table code is $(sed -n 's/^TABLE_CODE=//p' .env). It and the passwords are in .env."
