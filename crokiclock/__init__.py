"""A crokinole game clock. docs/reference/architecture.md is the map; every module here is internal."""

__version__ = "1.1.0"  # raise it for each release: a box installs only a higher one from its card


class Refusal(Exception):
    """Something that the user can put right. Its text names the cause and the cure."""
