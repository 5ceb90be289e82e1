"""The one record: which games count, with what result, and for whom. Everything that shows a result asks it.

    files on disk -> sources -> reading -> settling -> index -> questions

`settling` is the rule, and is pure. The index only remembers its answers, so that a question costs what it
asks for and no more. `reconciling` brings the index up to date with the files, which stay the truth.
"""
