#!/bin/sh
# Runs Mosquitto for the user "sleighbell", and keeps its working files in the current folder.
# Needs MQTT_PASSWORD. Takes BIND, PORT, and for TLS, TLS_CERT and TLS_KEY.
set -eu
: "${MQTT_PASSWORD:?is empty. Run sh deploy/make-env.sh, or set it yourself}"
umask 077

rm -f passwords
printf 'sleighbell:%s\n' "$MQTT_PASSWORD" >passwords
mosquitto_passwd -U passwords
# Started as root, Mosquitto changes to its own account before it reads the file.
[ "$(id -u)" != 0 ] || chown mosquitto passwords

{
    cat "$(dirname "$0")/mosquitto.conf"
    echo "password_file passwords"
    echo "listener ${PORT:-1883} ${BIND:-0.0.0.0}"
    [ -z "${TLS_CERT:-}" ] || printf 'certfile %s\nkeyfile %s\n' "$TLS_CERT" "$TLS_KEY"
} >running.conf
exec mosquitto -c running.conf
