"""Moved to `protocol`. Only the outbox still imports it from here."""

from crokiclock.protocol.board_state import Receipt as Receipt
