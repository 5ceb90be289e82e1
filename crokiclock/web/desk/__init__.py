"""A desk's pages and routes, the same on a box and on a laptop. docs/reference/desk.md lists them.

site        the routes, joined
base        what the handlers share, and the desk that they open on first use
feed        the stream that every page follows
shapes      the desk's values as JSON
public      what anyone may read
board_links a board's link and its code, and the card that a player sends by it
organiser   what only the organiser may read
actions     what the organiser does, from the page or from a script
hall        opening and closing the hall
plans       a form's fields as a `Plan`
"""
