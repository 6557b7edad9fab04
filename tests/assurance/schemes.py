from model import native, round1

EVERY = [*native.SCHEMES, *round1.SETS]
RINGS = [name for name in EVERY if name.startswith("rlizard")]

# The matrix sets share all of their code, and these two have both ciphertext widths.
SOME = [*RINGS, "lizard-r1-n536", "lizard-r1-n663"]
