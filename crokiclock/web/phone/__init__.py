"""The pages that change things, made for a phone.

`frame` is what they all share, and needs no box. `box_handler` is how a route reaches a running box, and
`site` lists a box's pages. Each other module is one page's routes, and its script is in `web/pages/phone/`.
"""
