"""What a family does on the box, again and again."""

TO_THE_START = 2  # holds, from the seats


def add(box, *names):
    """Spells a new player into each seat in turn."""
    box.choose("players")
    for seat, name in enumerate(names):
        box.choose(f"seat-{seat}", "(new)").spell(name).slap("b")
    return box.hold(TO_THE_START).wait(1)


def seat(box, *names):
    box.choose("players")
    for place, name in enumerate(names):
        box.choose(f"seat-{place}", name)
    return box.hold(TO_THE_START).wait(1)


def edit(box, name, *items):
    return box.choose("players", "edit").wait(1).choose(name, *items)


def rename(box, name, new_name):
    edit(box, name, "rename")
    while box.frame.view.text:
        box.wait(0.2).slap("a")
    return box.spell(new_name).slap("b").hold(TO_THE_START).wait(4)


def finish(box, rounds, slapped="b"):
    """A game of `nca-singles`, in which a word such as "aab=" says who won each round."""
    return box.slap(slapped).rounds(rounds).wait(1)


def play(box, rounds, slapped="b"):
    return finish(box, rounds, slapped).click().wait(4)


def standings(box):
    """The rows of tonight's first table, and of the page after it."""
    box.choose("standings").wait(1)
    tonight = rows(box)
    after = rows(box.click())
    box.leave_menus()
    return tonight, after


def rows(box):
    return [" ".join(row).replace("\x02", "").replace("\x03", "").strip() for row in box.frame.view.rows]
