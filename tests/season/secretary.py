"""What the Season page sends, for tests with no browser."""

import json
from urllib.parse import quote


def save_season(laptop, id="", seen=None, **form):
    form = {"name": "Winter", "first": "2026-01-01", "last": "2026-12-31"} | form
    return laptop.ask("/api/phone/season/save", {"id": id, "form": form, "seen": seen})["id"]


def send_file(laptop, step, text, source="past.csv", **fields):
    query = quote(json.dumps({"source": source} | fields))
    status, answer = laptop.send(f"/api/phone/imports/{step}?fields={query}", text.encode())
    return json.loads(answer) if status in (200, 409) else answer


def table(laptop):
    tables = laptop.ask("/api/phone/season")["tables"]
    return [(row["rank"], row["name"], row["points"]) for each in tables for row in each["rows"]]
