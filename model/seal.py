"""Sealed messages, as docs/channel-formats.md defines them: single-shot HPKE (RFC 9180)."""

import hmac

from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from model.native import SCHEMES

KEM = SCHEMES["rlizard-turbo"]
ENC_BYTES = 1216
KEM_SUITE = b"KEM\xff\x01"
HPKE_SUITE = b"HPKE\xff\x01\x00\x01\x00\x03"


def labeled_extract(suite: bytes, salt: bytes, label: bytes, ikm: bytes) -> bytes:
    return hmac.digest(salt, b"HPKE-v1" + suite + label + ikm, "sha256")


def labeled_expand(suite: bytes, prk: bytes, label: bytes, info: bytes, length: int) -> bytes:
    """At most 32 bytes, which is one block of HKDF-Expand."""
    labeled = length.to_bytes(2) + b"HPKE-v1" + suite + label + info
    return hmac.digest(prk, labeled + b"\x01", "sha256")[:length]


def derive_seed(ikm: bytes) -> bytes:
    """The private key of DeriveKeyPair."""
    prk = labeled_extract(KEM_SUITE, b"", b"dkp_prk", ikm)
    return labeled_expand(KEM_SUITE, prk, b"sk", b"", 32)


def key_schedule(shared: bytes, info: bytes, psk: bytes, psk_id: bytes) -> tuple[bytes, bytes]:
    """The key and the nonce."""
    context = (
        (b"\x01" if psk else b"\x00")
        + labeled_extract(HPKE_SUITE, b"", b"psk_id_hash", psk_id)
        + labeled_extract(HPKE_SUITE, b"", b"info_hash", info)
    )
    secret = labeled_extract(HPKE_SUITE, shared, b"secret", psk)
    return (
        labeled_expand(HPKE_SUITE, secret, b"key", context, 32),
        labeled_expand(HPKE_SUITE, secret, b"base_nonce", context, 12),
    )


def seal(
    public: bytes,
    message: bytes,
    coins: bytes,
    info: bytes = b"",
    aad: bytes = b"",
    psk: bytes = b"",
    psk_id: bytes = b"",
) -> bytes:
    shared, enc = KEM.encaps(public, coins)
    key, nonce = key_schedule(shared, info, psk, psk_id)
    return enc + ChaCha20Poly1305(key).encrypt(nonce, message, aad)


def unseal(
    seed: bytes,
    sealed: bytes,
    info: bytes = b"",
    aad: bytes = b"",
    psk: bytes = b"",
    psk_id: bytes = b"",
) -> bytes:
    """Raises cryptography's InvalidTag if the message is not authentic."""
    shared = KEM.decaps(seed, KEM.keygen(seed), sealed[:ENC_BYTES])
    key, nonce = key_schedule(shared, info, psk, psk_id)
    return ChaCha20Poly1305(key).decrypt(nonce, sealed[ENC_BYTES:], aad)
