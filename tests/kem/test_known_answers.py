"""The native formats are frozen: stored seeds must give these bytes in every release."""

import hashlib

import pytest

from model.native import SCHEMES

# SHA-256 over four cases of: SHA-256(pk), SHA-256(ct), the shared key, and the rejection key.
DIGESTS = {
    "rlizard-turbo": "e1534917565ef6928844d6c6f4ec8042f047eb6e84f7c2a30f3d54fa98cf68f1",
    "rlizard104": "cdb5ad77c41aed2f51bac92234e858e0e26d6422d281d7c76438cf09158ba757",
    "rlizard128": "ebac40282daa7de61cf1e9844f9d052272827ba7b0568b6a69097bf6e8d4b01f",
}


def digest(scheme, keygen, encaps, decaps):
    whole = hashlib.sha256()
    for case, altered in enumerate([0, scheme.n - 1, scheme.n, -1]):
        seed = bytes(range(32 * case, 32 * case + 32))
        coins = hashlib.shake_256(bytes([case])).digest(scheme.message_bits // 8)
        public, private = keygen(seed)
        shared, ciphertext = encaps(public, coins)
        assert decaps(private, ciphertext) == shared
        forged = bytearray(ciphertext)
        forged[altered] ^= 1
        whole.update(hashlib.sha256(public).digest() + hashlib.sha256(ciphertext).digest())
        whole.update(shared + decaps(private, bytes(forged)))
    return whole.hexdigest()


@pytest.mark.parametrize("name", SCHEMES)
def test_model_gives_the_known_answers(name):
    scheme = SCHEMES[name]
    found = digest(
        scheme,
        lambda seed: (scheme.keygen(seed), scheme.private_key(seed)),
        scheme.encaps,
        lambda private, ciphertext: scheme.decaps(private[:32], private[64:], ciphertext),
    )
    assert found == DIGESTS[name]


def test_library_gives_the_known_answers(kem, model):
    assert digest(model, kem.keygen, kem.encaps, kem.decaps) == DIGESTS[kem.name]
