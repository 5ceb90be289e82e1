"""How large a tournament may be. Anything larger is refused before any work is done on it."""

MAX_ENTRANTS = 256
MAX_BOARDS = 128
MAX_POOLS = 64
MAX_DIVISIONS = 16
MAX_STAGES = 16
MAX_GAMES_EACH = 255
MAX_LAPS = 4
MAX_PAIRINGS = 40_000  # a whole round robin of 256 has 32,640
MAX_NAME_LENGTH = 80  # room for a team of two full names
MAX_ON_A_CARD = 9999
MAX_CARDS_FROM_PHONES = 4  # different ones, for one pairing
