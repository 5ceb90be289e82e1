"""A season is its nights, added up by a rule. It is pure: `secretary` finds the nights."""
