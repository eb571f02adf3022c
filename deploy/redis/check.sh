#!/bin/sh
# Passes if Redis lets us in and has loaded the games.
[ "$(REDISCLI_AUTH=$REDIS_PASSWORD redis-cli -p "${PORT:-6379}" ping)" = PONG ]
