"""Who plays on this box. Nothing here reads a file or a clock.

`roster` is the list. `changes`, `newcomers` and `taking_in` make one roster from another, and ask before
they join two people or split one. `spelling` and `letters` are what lets a
knob type a name and find one.
"""
