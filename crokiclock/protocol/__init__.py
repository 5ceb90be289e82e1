"""What a desk and a box say to each other, whether they share a process or a hall.

The desk tells a whole `BoardState`, and the box a whole `BoxReport`. Neither is a command: each end
reconciles itself with the last that it heard, so a message may be lost, doubled or late.
"""
