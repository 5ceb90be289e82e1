"""A club night or a tournament day, as a fold over its journal. No clock, file or thread.

    from crokiclock.tournament import requests, views
    from crokiclock.tournament.cards import Card
    from crokiclock.tournament.plan import Plan
    from crokiclock.tournament.state import fold

    tournament = fold(requests.begin(["Ann", "Bo", "Cy"], Plan(boards=1)))
    [board] = views.boards(tournament)
    events = requests.phone_card(tournament, board.pairing.id, Card(6, 2, 9, 5))
    tournament = tournament.after(events)  # store the events; `fold` of them all gives the same

A *game* is a time slot for the whole room, and a *pairing* is one board in one game. A *card* is a pairing's
result. An *entrant* is a player or a fixed team. A *stage* has one `Plan` and one or more *pools*.

`requests` has all that can be asked; each gives events or raises `Refusal`. `views`, `tables` and `places`
have what can be shown. Inside, `claims` decides which card counts, `draws` works out who meets whom, and
`drawing` and `redrawing` make pairings of that. `crokiclock.sheets` reads and writes the files.
"""
