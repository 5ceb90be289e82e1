"""The pages that change things, made for a phone.

`frame` is what they all share, and needs no box. `box_handler` is how a route reaches a running box.
Most other modules are one page's routes, and its script is in `web/pages/phone/`.
"""
