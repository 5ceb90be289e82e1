"""A backup: one zip that holds a data folder. docs/reference/storage.md describes it.

`layout` says what may be in one. `making` writes one, `checking` reads all of one before anything is
written, and `adding` puts its files into a data folder, wherever `newer` says that they are wanted.
"""
