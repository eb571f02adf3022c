# Gives voice this machine's microphone and speaker (Linux, ALSA):
#   docker compose -f docker-compose.yml -f deploy/compose.sound.yml up --detach
services:
  voice:
    devices: ["/dev/snd:/dev/snd"]
    # The host's number for the group: getent group audio
    group_add: ["${AUDIO_GROUP:-29}"]
