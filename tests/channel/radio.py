"""A bad link, and a device's main loop on it."""

import random

from tests.channel.parties import State, Status


class Air:
    """One direction of a link: 30% each of loss, duplication and delay by up to three turns."""

    def __init__(self, rng):
        self.rng, self.turns = rng, [[], [], [], []]

    def carry(self, packets):
        rng = self.rng
        for packet in packets:
            for _ in range(1 + (rng.random() < 0.3) if rng.random() >= 0.3 else 0):
                self.turns[rng.randint(1, 3) if rng.random() < 0.3 else 0].append(packet)
        arrived, *rest = self.turns
        self.turns = [*rest, []]
        rng.shuffle(arrived)
        return arrived


def run_on_air(device, gateway, seed, readings, restart_chance=0.0):
    """Runs a device's main loop until that many readings are delivered. Returns its connects."""
    rng = random.Random(seed)
    up, down = Air(rng), Air(rng)
    connects = 0
    for turn in range(20_000):
        gateway.now += 1
        if rng.random() < restart_chance:
            rng.choice([device.close, gateway.restart])()
        connects += device.state == State.CLOSED
        packets = device.connect() if device.state == State.CLOSED else device.packets()
        if device.state == State.CONNECTED:
            packets += [device.send(b"%d.%d" % (turn, i)) for i in range(4)]
        statuses = [device.receive(p) for p in down.carry(gateway.answer(up.carry(packets)))]
        if Status.OK not in statuses:
            device.timeout()
        if len(gateway.delivered) >= readings:
            assert len(set(gateway.delivered)) == len(gateway.delivered)
            return connects
    raise AssertionError(f"only {len(gateway.delivered)} readings arrived")
