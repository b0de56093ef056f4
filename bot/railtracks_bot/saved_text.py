"""A file's text, however an editor saved it."""

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes) -> str:
    """Empty if the bytes are no text. Line ends become `\\n`."""
    # The default threshold takes a short text with a few signs in it for noise.
    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=float("inf")).best()
    return str(text or "").replace("\r\n", "\n").replace("\r", "\n")
