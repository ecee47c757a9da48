"""Digests are stored and compared across releases, so the algorithm stays."""

import hashlib


def digest_of(data: bytes | str) -> str:
    return hashlib.sha256(data.encode() if isinstance(data, str) else data).hexdigest()
