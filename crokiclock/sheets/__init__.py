"""A tournament's plain files, read as people save them: `players`, `reading` and `writing`.

The readers take a file's bytes, which may be text or an .xlsx workbook, or else text that was typed.
"""
