"""A key as a C header. It never holds a seed store, since many boards share one firmware."""

import re

from pqlizard import _export
from pqlizard.errors import InputError
from pqlizard.export import images
from pqlizard.export.images import Key
from pqlizard.keys import PrivateKey, PublicKey

_NAME = re.compile(r"(?!(?i:pqlizard))[A-Za-z][A-Za-z0-9_]{0,47}")
_BYTES_PER_LINE = 16

_FRAME = """\
/* {description}
 * Fingerprint {fingerprint}
 * Written by `pqlizard export`. Include it in one source file. */
#ifndef {NAME}_KEY_IMAGE_H
#define {NAME}_KEY_IMAGE_H

#ifndef PQLIZARD_SINGLE_FILE
#include "pqlizard/{library_header}.h"
#endif

#if PQLIZARD_IMAGE_VERSION != {version}
#error "this library reads another version of key image: run pqlizard export again"
#endif

#define {NAME}_SCHEME (&pqlizard_{scheme})

{body}
#endif
"""

_PLAIN = """\
/* {NAME}_SOURCE initialises the pqlizard_source that {opener}() takes. */
#ifdef __AVR__
#include "pqlizard/avr.h"
#define {NAME}_SOURCE {{NULL, {{pqlizard_avr_read_flash, (void *){name}_image}}, 0}}
__attribute__((progmem))
#else
#define {NAME}_SOURCE {{{name}_image, {{NULL, NULL}}, 0}}
#endif
static const uint8_t {name}_image[{size}] = {{
{image}
}};
"""

_BARE_KEY = """
/* The key alone, for the calls of pqlizard/kem.h. An AVR cannot pass them a flash address. */
#ifndef __AVR__
#define {NAME}_KEY       ({name}_image + PQLIZARD_IMAGE_HEAD_BYTES)
#define {NAME}_KEY_BYTES (sizeof {name}_image - PQLIZARD_IMAGE_HEAD_BYTES)
#endif
"""

_PREPARED = """\
/* Set kem.backend to {NAME}_BACKEND, and give {name}_prepared to pqlizard_open_prepared_image(). */
#if defined(PQLIZARD_AVR_FLASH_LAYOUT) && PQLIZARD_AVR_FLASH_LAYOUT == 1
#include "pqlizard/avr.h"
#define {NAME}_BACKEND (&pqlizard_backend_avr_flash)
__attribute__((progmem)) static const uint8_t {name}_prepared[{avr_size}] = {{
{avr}
}};
#elif defined(PQLIZARD_PREPARED_LAYOUT) && PQLIZARD_PREPARED_LAYOUT == 0xC1
#define {NAME}_BACKEND NULL
__attribute__((aligned(8))) static const uint8_t {name}_prepared[{arm_size}] = {{
{arm}
}};
#else
#error "this prepared key does not fit the library's back end: export it again, or not prepared"
#endif
"""


def c_header(key: Key, name: str, prepared: bool = False) -> str:
    """Returns a header whose names start with `name`.

    A prepared public key takes more flash, and spares the device its expansion in every call.
    """
    if not _NAME.fullmatch(name):
        raise InputError(
            f"{name[:60]!r} cannot start the names in a C header: use a letter and then at most 47 "
            "letters, digits or underscores, and do not start with pqlizard"
        )
    names = {"name": name, "NAME": name.upper()}
    packed = key.scheme.name == images.PACKED_SCHEME
    body = _prepared_body(key, names) if prepared else _plain_body(key, names, packed)
    if isinstance(key, PrivateKey):
        description = f"A PRIVATE {key.scheme} key. Keep this file, and the firmware, secret."
    else:
        description = f"A {'prepared ' if prepared else ''}public {key.scheme} key."
    return _FRAME.format(
        description=description,
        fingerprint=key.fingerprint().hex(),
        library_header="packed_key_image" if packed else "key_image",
        version=_export.IMAGE_VERSION,
        scheme=key.scheme.name.replace("-", "_"),
        body=body,
        **names,
    )


def _plain_body(key: Key, names: dict[str, str], packed: bool) -> str:
    image = images.key_image(key)
    kind = "private" if isinstance(key, PrivateKey) else "public"
    opener = f"pqlizard_open_{'packed_' if packed else ''}{kind}_image"
    template = _PLAIN if packed else _PLAIN + _BARE_KEY
    return template.format(opener=opener, size=len(image), image=_initialiser(image), **names)


def _prepared_body(key: Key, names: dict[str, str]) -> str:
    if not isinstance(key, PublicKey):
        raise InputError(
            "only a public key can be exported prepared (a board prepares its private key in RAM, "
            "with pqlizard_prepare_private)"
        )
    if key.scheme.name not in images.NATIVE_SCHEMES:
        raise InputError(f"{key.scheme} has no prepared form: its keys are not expanded")
    avr, arm = images.avr_prepared_image(key), images.arm_prepared_image(key)
    return _PREPARED.format(
        avr=_initialiser(avr), avr_size=len(avr), arm=_initialiser(arm), arm_size=len(arm), **names
    )


def _initialiser(data: bytes) -> str:
    lines = (data[i : i + _BYTES_PER_LINE] for i in range(0, len(data), _BYTES_PER_LINE))
    return "\n".join("    " + " ".join(f"{byte:#04x}," for byte in line) for line in lines)
