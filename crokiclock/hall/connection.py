"""A connection to the broker that keeps itself up. This is the only module that knows paho."""

import logging
import socket
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode
from paho.mqtt.reasoncodes import ReasonCode

from crokiclock.settings.values import HallAddress
from crokiclock.worker import Worker, monotonic_ms

log = logging.getLogger(__name__)

# paho gives a silent connection up after two keepalives. With a retry, that must fit well within 10 s.
KEEPALIVE_S = 3
CONNECT_TIMEOUT_S = 3.0
RETRY_S = 1
MAX_QUEUED = 100
MAX_UNREAD = 2000  # in a flood a message is dropped, as the network might have dropped it
WRONG_PASSWORD = "Wrong hall password. Copy the hall's address from the desk again."
_LOGIN_REFUSALS = ("Not authorized", "Bad user name or password")


class Arrival(NamedTuple):
    topic: str
    payload: bytes
    at_ms: int  # stamped at once, since the link's thread may be giving way


class Will(NamedTuple):
    topic: str
    payload: bytes


class BrokerConnection:
    """Its callbacks run on the link's thread. `problem` says why it is not up, once it has tried."""

    def __init__(
        self,
        address: HallAddress,
        client_id: str,
        subscriptions: Sequence[str],
        worker: Worker,
        on_connect: Callable[[], None],
        on_arrival: Callable[[Arrival], None],
        will: Will | None = None,
    ) -> None:
        self.is_up = False
        self.problem = ""
        self._address, self._subscriptions, self._worker, self._will = address, subscriptions, worker, will
        self._on_connect, self._on_arrival = on_connect, on_arrival
        self._was_refused = self._is_open = False

        client = self._client = _LastingClient(CallbackAPIVersion.VERSION2, client_id, clean_session=True)
        if address.user:
            client.username_pw_set(address.user, address.password)
        if will:
            client.will_set(will.topic, will.payload)
        client.connect_timeout = CONNECT_TIMEOUT_S
        client.reconnect_delay_set(RETRY_S, RETRY_S)
        client.max_queued_messages_set(MAX_QUEUED)
        client.on_socket_open = _send_without_delay
        client.on_connect = self._answered
        client.on_connect_fail = client.on_disconnect = self._lost
        client.on_message = self._received

    def open(self) -> None:
        """Unless it has been opened already."""
        if not self._is_open:
            self._is_open = True
            self._client.connect_async(self._address.host, self._address.port, KEEPALIVE_S)
            self._client.loop_start()

    def send(self, topic: str, payload: bytes) -> None:
        """At most once, and not at all while the connection is down: by its return there is newer news."""
        if self.is_up:
            self._client.publish(topic, payload)

    def close(self) -> None:
        """It may take as long as a try at connecting."""
        if self._will:
            self.send(self._will.topic, self._will.payload)
        self._client.disconnect()
        self._client.loop_stop()

    # All that follows runs on paho's thread.

    def _answered(self, client: Client, _data: Any, _flags: Any, reason: ReasonCode, _more: Any) -> None:
        if reason.is_failure:
            self._was_refused = True
            is_login = str(reason) in _LOGIN_REFUSALS
            self.problem = WRONG_PASSWORD if is_login else f"The hall's broker refuses: {reason}."
            return
        client.subscribe([(topic, 0) for topic in self._subscriptions])
        self.is_up, self.problem = True, ""
        self._worker.submit(self._on_connect)

    def _lost(self, *_: Any) -> None:
        if not self._was_refused:
            where = f"{self._address.host}:{self._address.port}"
            self.problem = f"No hall at {where}. Check the network, and that the hall is open."
        self.is_up = self._was_refused = False
        self._worker.wake()

    def _received(self, _client: Client, _data: Any, message: MQTTMessage) -> None:
        is_a_leftover = message.retain  # of somebody else's, since we retain nothing
        if not is_a_leftover and self._worker.waiting_count < MAX_UNREAD:
            arrival = Arrival(message.topic, bytes(message.payload), monotonic_ms())
            self._worker.submit(partial(self._on_arrival, arrival))


class _LastingClient(Client):
    """paho lets its thread die of some answers, such as those of a server that is no broker."""

    def loop_forever(self, timeout: float = 1.0, retry_first_connection: bool = False) -> MQTTErrorCode:
        while True:
            try:
                return super().loop_forever(timeout, retry_first_connection)
            except Exception as error:
                log.info("the hall's connection failed: %r", error)
                if self.on_connect_fail:
                    self.on_connect_fail(self, None)
                time.sleep(RETRY_S)
                self.connect_async(self.host, self.port, self.keepalive)


def _send_without_delay(_client: Client, _data: Any, connected: Any) -> None:
    """Or a ping might wait 40 ms for the acknowledgement of the message before it."""
    connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
