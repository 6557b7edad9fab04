import cmath
import functools
import random
import re
import struct
from itertools import accumulate

from bench.mcu import multipliers
from model.bits import pack
from model.native import multiply
from rigs.compiler import ROOT
from tests.support import mcu

# (n, weight, outputs, bits) of the products in the native sets.
SHAPES = [
    (1024, 128, 1024, 10),
    (1024, 128, 256, 10),
    (1024, 128, 256, 8),
    (1024, 128, 1024, 8),
    (512, 172, 512, 10),
    (512, 168, 512, 8),
    (512, 166, 512, 10),  # No set has this one: each half of its terms is an odd number.
]


def operands(n, weight, bits, chance):
    """Terms as (position, sign) and coefficients that push sums and the balance to their limits."""
    top = 2**bits - 1
    noise = [chance.randrange(top + 1) for _ in range(n)]
    first, last = range(weight), range(n - weight, n)
    spread = sorted(chance.sample(range(n), weight))
    halves = [1] * (weight // 2) + [-1] * (weight // 2)
    for positions in (first, last, spread):
        for signs in ([1] * weight, [-1] * weight, halves, halves[::-1], [1, -1] * (weight // 2)):
            terms = list(zip(positions, signs, strict=True))
            yield terms, chance.choice([noise, [top] * n, [top // 2 + 1] * n])

            # Every term adds the largest value that it can to output 0.
            aligned = noise.copy()
            for position, sign in terms:
                aligned[-position] = top if (sign > 0) == (position == 0) else 0
            yield terms, aligned
    if 8 * weight <= n:  # All terms fall on one point of the Fourier multiplier's leaves.
        for sign, value in [(1, top // 2), (1, top // 2 + 1), (-1, top // 2 + 1)]:
            yield [(8 * k + 7, sign) for k in range(weight)], [value] * n
    for _ in range(5):
        yield [(p, chance.choice([1, -1])) for p in chance.sample(range(n), weight)], noise


@functools.cache
def cases(shape):
    """A file of the shape's cases for products.c, and the products and sums that they must give."""
    n, weight, outputs, bits = shape
    text, products, sums = "", [], []
    for terms, dense in operands(n, weight, bits, random.Random(1)):
        ternary = [0] * n
        for position, sign in terms:
            ternary[position] = sign
        products.append([x % 2**bits for x in multiply(ternary, dense)[:outputs]])
        running = [(x - sum(ternary) // 2) % 1024 for x in accumulate(ternary[:outputs])]
        sums.append(running if bits == 8 else [])
        words = ",".join(str(position | (sign < 0) << 15) for position, sign in terms)
        packed = ",".join(map(str, pack(dense, bits)))
        text += f"{{{n},{weight},{outputs},{bits},{{{words}}},{{{packed}}}}},\n"
    return text, products, sums


def halfwords(lines, modulus):
    return [[x % modulus for (x,) in struct.iter_unpack("<H", line)] for line in lines]


@mcu.on_every_arm_core
def test_products_are_exact_for_extreme_operands(core, tmp_path):
    for number, shape in enumerate(SHAPES):
        text, products, sums = cases(shape)
        path = tmp_path / f"cases{number}.h"
        path.write_text(text)
        printed = mcu.run_program(core, "products.c", defines=[f'CASES="{path}"']).values()
        assert halfwords(printed["product"], 2 ** shape[3]) == products, shape
        assert halfwords(printed["sums"], 1024) == sums, shape


def test_the_fourier_multipliers_roots_are_correctly_rounded():
    """Its error bound assumes so, and a root that was slightly out would pass the test above."""
    source = (ROOT / "src" / "backend" / "armv7m" / "fourier.c").read_text()
    table = [int(x) for pair in re.findall(r"{(-?\d+), (-?\d+)}", source) for x in pair]
    roots = [cmath.exp(1j * cmath.pi / 8)]
    for parent in range(5):
        for factor in (1, -1, 1j, -1j):
            angle = cmath.phase(roots[parent] * factor) % cmath.tau
            roots.append(cmath.exp(1j * angle / 4))
    points = [z * 2**31 for w in roots for z in (w * w, w)]
    assert table == [round(part) for z in points for part in (z.real, z.imag)]


@mcu.on_every_core
def test_the_papers_multipliers_and_ours_give_the_same_right_product(core):
    assert multipliers.check(core, multipliers.baselines(core, "-O2")) == [*multipliers.BASELINES]
    assert multipliers.check(core, multipliers.ours(core)) == ["pqlizard"]
