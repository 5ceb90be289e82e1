"""The secret behind the boards' links for cards. It outlasts a night, so that codes are printed only once."""

import hmac
import secrets
from pathlib import Path

from crokiclock.store import nights

CODE_LENGTH = 16  # hexadecimal digits


class CardKey:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self.secret = nights.read_note(data_dir, nights.CARD_KEY)

    def renew(self) -> None:
        """No earlier link works after this. Raises OSError."""
        key = secrets.token_hex(16)
        nights.write_note(self._data_dir, nights.CARD_KEY, key)
        self.secret = key

    def code_for(self, board: int) -> str:
        """The first one makes the key, and so may raise OSError."""
        if not self.secret:
            self.renew()
        return hmac.digest(self.secret.encode(), str(board).encode(), "sha256").hex()[:CODE_LENGTH]

    def accepts(self, board: int, code: str) -> bool:
        return bool(self.secret) and code.isascii() and hmac.compare_digest(code, self.code_for(board))
