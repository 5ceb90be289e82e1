"""Adding, finding and editing players, their record and the standings."""

from tests.players import home
from tests.players.edits import adding

FAMILY = "players: [Mum, Dad, Zoë, Maximiliana Ångström-Øverland, Kit]"
CLUB = "Ann Abe Bo Bea Ben Cy Dee Dan Émile Eve Fay Gus Hal Ida Jo Jim Jan Kit"


def speller(box):
    return box.on(FAMILY).choose("players", "seat-0", "(new)")


def club(box):
    box.on().sim.box.ask(adding(CLUB.split()))
    return box.wait(1).choose("players")


def evening(box):
    box.on(FAMILY, "nca-singles")
    home.play(home.seat(box, "Zoë", "Maximiliana Ångström-Øverland"), "aabb")
    home.play(home.seat(box, "Kit", "Zoë"), "abb=")
    return home.play(home.play(home.seat(box, "Mum", "Dad"), "aaab"), "aa=a", slapped="a")


def merging(box):
    return home.edit(box.on(FAMILY), "Mum", "merge", "Kit").wait(1)


SCREENS = {
    "players-new": speller,
    "players-spelling": lambda box: speller(box).spell(["r", "e", "n", "e", "accent"]),
    "players-spelling-long": lambda box: speller(box).spell([*"maximiliana wilhelmina von mcd", "case"]),
    "players-taken": lambda box: speller(box).spell("dad").slap("b"),
    "players-club": club,
    "players-find": lambda box: club(box).choose("seat-0"),
    "players-edit": lambda box: merging(box).click().choose("yes", "edit").wait(1).choose("Kit"),
    "players-merge": merging,
    "start-record": evening,
    "standings": lambda box: evening(box).choose("standings").wait(1),
    "standings-none": lambda box: box.on().choose("standings").wait(1),
}
