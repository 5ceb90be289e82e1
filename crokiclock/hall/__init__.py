"""Carries a desk's states to boxes across a hall, and their reports back, over MQTT.

docs/reference/hall-link.md has the messages.

The broker only carries: nothing is retained or queued, and any message may be lost. Each box pings the desk,
and a ping and its pong say which whole state each end has, so that whatever went missing is sent again.

    on_a_box     the next two, as a box has them beside its own desk
    membership   which hall a box is in; it imports the rest only when there is one
    hosting      a desk's hall, open or closed
    notes        what those two keep in the data folder; `last_heard` is a box's next games
    box_link     a box's end of the link; `followed_desk` is what it knows of the desk
    desk_link    the desk's end; `known_box` is what it knows of each box
    messages     topics and messages, and the checks on them
    desk_clock   a box's measure of the desk's clock
    connection   paho, set up for a weak network
    broker       the desk's own Mosquitto
"""
