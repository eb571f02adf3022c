#!/bin/sh
# Waits for Sleighbell, then fills the screen with it. Further arguments go to Chromium.
# Usage: kiosk.sh [ADDRESS [FLAG…]]
set -eu
address=${1:-http://localhost:1225/}
[ $# -eq 0 ] || shift

browser=$(command -v chromium || command -v chromium-browser) || {
    echo "The kiosk needs Chromium: sudo apt install chromium" >&2
    exit 1
}
until curl --silent --output /dev/null --max-time 5 "$address"; do sleep 1; done

# Incognito, so that there is no offer to restore pages after a power cut.
exec "$browser" --kiosk --incognito --noerrdialogs --no-first-run --password-store=basic \
    --autoplay-policy=no-user-gesture-required --ozone-platform-hint=auto "$@" "$address"
