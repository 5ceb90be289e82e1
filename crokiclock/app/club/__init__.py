"""The box's side of a club night or a hall. A box that has heard of no desk imports none of it.

    place      `Club`: what the desk last said, and which game is on offer
    follower   when the room may begin, stop or put away a match on the box
    room_time  the room's clock as far as the box believes it, and when the horn is due
    outbox     results, until the desk has them on its disk
    results    a match as the desk wants it

The commands are in `commands.club` and `commands.room_clock`.
"""
