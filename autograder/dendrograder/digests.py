"""Hashes that tell whether something has changed.

Results folders and courses store these values, so none of the three may ever give another answer.
"""

from hashlib import sha256


def full_digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def digest(*parts: str | bytes) -> str:
    """A short hash of some texts or bytes."""
    data = (p if isinstance(p, bytes) else p.encode(errors="backslashreplace") for p in parts)
    return full_digest(b"\0".join(data))[:16]


def fingerprint(*values: object) -> str:
    """A short hash of any values whose `repr` is the same in every run."""
    return digest(ascii(values))
