/* Runs one of the native sets' firmware programs with a round-1 ring set. An ATmega2560 has room
 * for the key only if it is packed. */
#include "pqlizard/round1.h"

#include "device.h"

#undef PQLIZARD_SHARED_BYTES
#define PQLIZARD_SHARED_BYTES SIZE(SHARED)

#ifdef __AVR__
static int read_packed(void *base, uint8_t *out, size_t offset, size_t length)
{
    static pqlizard_round1_unpacker unpacker = {{NULL, {device_read, NULL}, 0}, SECRET_BYTES};
    return pqlizard_round1_unpack(&unpacker, out, (size_t)base + offset, length);
}

static int write_packed(void *cursor, const uint8_t *data, size_t length)
{
    static pqlizard_round1_packer packer;
    packer.packed = (pqlizard_writer){device_write, cursor};
    return *(size_t *)cursor < SECRET_BYTES ? device_write(cursor, data, length)
                                            : pqlizard_round1_pack(&packer, data, length);
}

#undef device_read
#undef device_write
#define device_read  read_packed
#define device_write write_packed
#endif

#ifdef RESIDUE
#include "../../mcu/firmware/residue.c" // NOLINT(bugprone-suspicious-include)
#else
#include "exchange.c" // NOLINT(bugprone-suspicious-include)
#endif
