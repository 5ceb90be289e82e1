"""The desk runs a club night or a tournament: its journal, the room's clock, and what the boxes report.

It knows nothing of pages, pins or networks, and is the same on a box and on a laptop. In code, a *night* is
one tournament as the desk keeps it, however long it lasts.

    service    `Desk`, the way in: ask it from any thread, and read or watch its snapshot
    snapshot   all that the desk knows at one moment, as values
    boards     its talk with boxes: what it tells each, and how it reads their reports
    night      one tournament and its journal
    names      between the names that are recorded and those that are shown
"""
