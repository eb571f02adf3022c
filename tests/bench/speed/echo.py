"""The bare echo: the product's hops and commits, with the same libraries and no game.

`python -m tests.bench.speed.echo ROLE MQTT_PORT REDIS_URL HTTP_PORT` runs one of its processes.
"""

import queue
import socket
import sys

import flask
import redis
from cheroot import wsgi
from paho.mqtt import client as mqtt

THROW, PLAIN = b"throw", b"plain"


def connect(port, topics, receive):
    client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2)
    client.on_socket_open = lambda _, __, s: s.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    client.on_message = lambda _, __, message: receive(message)
    client.connect("127.0.0.1", port)
    client.subscribe([(f"echo/{topic}", 1) for topic in topics])
    client.loop_start()
    return client


def main(role, mqtt_port, redis_url, http_port):
    store, turns = redis.Redis.from_url(redis_url), queue.SimpleQueue()

    def rules(message):
        store.pipeline().set("echo:head", message.payload).rpush("echo:steps", "step").execute()
        throws = message.topic == "echo/command" and message.payload == THROW
        bus.publish("echo/request" if throws else "echo/turn", b"{}", 1)

    def say():
        bus.publish("echo/command", flask.request.get_data(), 1)
        return turns.get(timeout=1).payload

    topics, receive = {
        "rules": (["command", "result"], rules),
        "dice": (["request"], lambda _: bus.publish("echo/result", b"{}", 1)),
        "display": (["turn"], turns.put),
    }[role]
    bus = connect(int(mqtt_port), topics, receive)
    print("ready", flush=True)
    if role == "display":
        app = flask.Flask(__name__)
        app.post("/say")(say)
        wsgi.Server(("127.0.0.1", int(http_port)), app).safe_start()
    else:
        turns.get()


if __name__ == "__main__":
    main(*sys.argv[1:])
