#!/bin/sh
# Passes if the broker lets us in.
exec mosquitto_sub -h 127.0.0.1 -p "${PORT:-1883}" -u sleighbell -P "$MQTT_PASSWORD" -t health -E
