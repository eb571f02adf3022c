"""Whisper's tokens: text to numbers and back."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

_PIECE = re.compile(r"'(?:s|t|re|ve|m|ll|d)| ?[^\W\d_]+| ?\d+| ?[^\s\w]+")
_SPARE = iter(range(256, 512))
# The letter that stands for each byte in the vocabulary.
_ALPHABET = "".join(
    chr(byte if chr(byte).isprintable() and chr(byte) != " " else next(_SPARE))
    for byte in range(256)
)


def published_spellings(path: Path) -> list[str]:
    """Each token's spelling, from the model's tokenizer.json."""
    tokenizer = json.loads(path.read_bytes())
    ids = tokenizer["model"]["vocab"] | {t["content"]: t["id"] for t in tokenizer["added_tokens"]}
    return sorted(ids, key=ids.get)


class Tokens:
    def __init__(self, spellings: list[str]) -> None:
        self._spellings = spellings
        self._ids = {spelling: token for token, spelling in enumerate(self._spellings)}
        self.end = self.special("endoftext")
        opening = "startoftranscript", "en", "transcribe", "notimestamps"
        self._opening = tuple(map(self.special, opening))
        self.of = lru_cache(maxsize=8192)(self._encode)

    def __len__(self) -> int:
        return len(self._spellings)

    def lead(self, prompt: str) -> tuple[int, ...]:
        """All that comes before a transcript."""
        earlier = (self.special("startofprev"), *self.of(f" {prompt}")) if prompt else ()
        return (*earlier, *self._opening)

    def special(self, name: str) -> int:
        return self._ids[f"<|{name}|>"]

    def opens_word(self, token: int) -> bool:
        return self._spellings[token].startswith(_ALPHABET[ord(" ")])

    def text(self, tokens: Iterable[int]) -> str:
        letters = "".join(self._spellings[token] for token in tokens if token < self.end)
        return bytes(map(_ALPHABET.index, letters)).decode(errors="ignore").strip()

    def _encode(self, text: str) -> tuple[int, ...]:
        return tuple(token for piece in _PIECE.findall(text) for token in self._merge(piece))

    def _merge(self, piece: str) -> list[int]:
        """Byte-pair encoding. A token's number is also the rank of the merge that makes it."""
        parts = [_ALPHABET[byte] for byte in piece.encode()]
        while len(parts) > 1:
            rank, at = min(
                (self._ids.get(parts[at] + parts[at + 1], self.end), at)
                for at in range(len(parts) - 1)
            )
            if rank >= self.end:
                break
            parts[at : at + 2] = [parts[at] + parts[at + 1]]
        return [self._ids[part] for part in parts]
