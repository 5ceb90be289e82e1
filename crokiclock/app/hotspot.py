"""What is known of the box's own Wi-Fi network. Whether it is wanted is among the preferences."""

from typing import Literal, NamedTuple

ADDRESS = "10.42.0.1"  # the box's own on that network, as the installer's profile fixes it
NO_NETWORK = "No network. Join Wi-Fi or plug in a cable; it will start by itself."


class Network(NamedTuple):
    """What a phone needs in order to join. Both are letters and digits only."""

    name: str
    password: str

    def __repr__(self) -> str:
        return f"Network({self.name!r})"  # so that no log or traceback can hold the password


class HotspotState(NamedTuple):
    phase: Literal["no radio", "off", "starting", "up", "stopping", "failed"]
    network: Network | None = None  # while it is up
    problem: str = ""  # the cause and the cure, once it has failed
