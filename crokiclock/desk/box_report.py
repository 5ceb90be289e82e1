"""Moved to `protocol`. Only the outbox still imports it from here."""

from crokiclock.protocol.box_report import BoxResult as BoxResult
