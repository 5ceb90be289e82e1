"""What a club's secretary does: keeps a season, brings in past results, and publishes them.

    a spreadsheet -> results_file -> importing -> the archive -> gathering -> season.table -> publishing

The archive says which nights and games count. Nothing here decides that again.
"""
