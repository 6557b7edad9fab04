"""Sessions run in the crate clatter, by the program in interop/, and their check against ours.

`make interop` checks fresh sessions. With --save, this also replaces the stored transcripts.
"""

import argparse
import json
import secrets
import subprocess

from model import session as model
from model.session import Type
from tests.channel.parties import HERE
from tests.channel.transcript import DOWN, ROUTE, UP, Inputs, play_c

STORED = HERE / "clatter_transcripts.json"


def record(program, seed):
    """What clatter sends, in hexadecimal, given the inputs that this seed stands for."""
    inputs, kem = Inputs.drawn(seed), model.KEM
    coins = [inputs.device_coins[:32], inputs.gateway_coins[:32], inputs.gateway_coins[32:]]
    records = []
    for kind, payloads in ((Type.ASKING_RECORD, UP), (Type.RECORD, DOWN)):
        header = bytes([kind]) + ROUTE.to_bytes(3)
        records += [[header + n.to_bytes(4), payload] for n, payload in enumerate(payloads)] + [[]]
    answers = {
        "prologue": lambda: [model.prologue(inputs.device_id)],
        "device_key": lambda: [kem.keygen(inputs.device_seed), inputs.device_seed],
        "gateway_key": lambda: [kem.keygen(inputs.gateway_seed), inputs.gateway_seed],
        "keygen": lambda: [kem.keygen(inputs.device_coins[32:64]), inputs.device_coins[32:64]],
        "encaps": lambda public: kem.encaps(public, coins.pop(0))[::-1],
        "decaps": lambda seed, ciphertext: [kem.decaps(seed, kem.keygen(seed), ciphertext)],
        "reply_key": lambda: [inputs.device_coins[64:]],
        "next_record": lambda: records.pop(0),
    }
    transcript = {"seed": seed, "hello": [], "reply": [], "up": [], "down": []}
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as p:
        for verb, *words in map(str.split, p.stdout):
            if verb in answers:
                answer = answers[verb](*map(bytes.fromhex, words))
            else:
                transcript[verb] += words if verb in ("hello", "reply") else ["".join(words)]
                answer = []
            print(*(part.hex() for part in answer), file=p.stdin, flush=True)
    assert p.returncode == 0
    return transcript


def check(transcript):
    """Each of our sides must send clatter's bytes; play_c shows that the other accepts them."""
    log = play_c(Inputs.drawn(transcript["seed"]), 51)

    def sent(kind):
        return [packet for packet in log if packet[0] == kind]

    for name, kind, id_bytes in (("hello", Type.HELLO, 4), ("reply", Type.REPLY, 1)):
        message, handshake_hash = map(bytes.fromhex, transcript[name])
        assert b"".join(packet[14:-5] for packet in sent(kind)) == message
        assert sent(kind)[0][9 : 9 + id_bytes] == handshake_hash[:id_bytes]
    assert [packet.hex() for packet in sent(Type.ASKING_RECORD)] == transcript["up"]
    assert [packet.hex() for packet in sent(Type.RECORD)] == transcript["down"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--save", action="store_true")
    arguments = parser.parse_args()
    stored = [record(arguments.program, seed) for seed in (1, 2)]
    if arguments.save:
        STORED.write_text(json.dumps(stored, indent=1) + "\n")
    assert stored == json.loads(STORED.read_text()), "clatter no longer sends the stored bytes"
    for seed in (secrets.randbits(64) for _ in range(10)):
        print(f"session {seed:20}", end=" ")
        check(record(arguments.program, seed))
        print("agrees with clatter")


if __name__ == "__main__":
    main()
