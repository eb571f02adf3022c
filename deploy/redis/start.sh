#!/bin/sh
# Runs Redis, and keeps the games in the current folder.
# Needs REDIS_PASSWORD. Takes BIND, PORT, and for TLS, TLS_CERT and TLS_KEY.
set -eu
: "${REDIS_PASSWORD:?is empty. Run sh deploy/make-env.sh, or set it yourself}"

listener="port ${PORT:-6379}"
[ -z "${TLS_CERT:-}" ] || listener="port 0
tls-port ${PORT:-6379}
tls-cert-file \"$TLS_CERT\"
tls-key-file \"$TLS_KEY\"
tls-auth-clients no"

# On standard input, where other users cannot read the password.
exec redis-server "$(dirname "$0")/redis.conf" - <<END
bind ${BIND:-0.0.0.0}
$listener
requirepass "$REDIS_PASSWORD"
END
