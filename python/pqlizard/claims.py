"""What is claimed for each scheme. docs/security.md says where the figures come from."""

from typing import NamedTuple


class Claim(NamedTuple):
    security: str
    log2_failure_rate: int
    caution: str = ""


CLAIMS = {
    "rlizard-turbo": Claim("ML-KEM-768", -167),
    "rlizard104": Claim("just below ML-KEM-512", -105, "fails too often for a long-lived key"),
    "rlizard128": Claim("ML-KEM-768", -142),
    "rlizard-r1-cat1": Claim("ML-KEM-768", -158),
    "rlizard-r1-cat3-n1024": Claim("ML-KEM-768", -214),
    "rlizard-r1-cat3-n2048": Claim("ML-KEM-1024", -209),
    "rlizard-r1-cat5": Claim("ML-KEM-1024", -360),
    "lizard-r1-n536": Claim("ML-KEM-512", -148),
    "lizard-r1-n663": Claim("ML-KEM-512", -143),
    "lizard-r1-n816": Claim("ML-KEM-768", -212),
    "lizard-r1-n952": Claim("ML-KEM-768", -215),
    "lizard-r1-n1088": Claim("ML-KEM-1024", -286),
    "lizard-r1-n1300": Claim("ML-KEM-768", -284),
}
