"""The derivation in docs/playing/fairness.md, written from that page with nothing of Buzzpost's."""

import hmac
from itertools import count


def mac(key, message):
    return hmac.digest(bytes.fromhex(key), message, "sha256").hex()


def words(name, key):
    return (int(mac(key, f"{name}/{n}".encode())[:16], 16) for n in count())


def below(bound, source):
    return next(word for word in source if word < 2**64 // bound * bound) % bound


def shuffle(items, source):
    row = list(items)
    for i in reversed(range(1, len(row))):
        j = below(i + 1, source)
        row[i], row[j] = row[j], row[i]
    return row
