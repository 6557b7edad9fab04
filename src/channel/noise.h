/* The pqKK handshake on whole messages. Both are written and read in place, in one buffer:
 *
 *   hello   | skem ct       | e                        | reply key, tag |
 *   reply   | ekem ct       | skem ct, tag, tag   | the device's state |
 *
 * So a device must finish with the reply's first part, which needs e, before it stores the second.
 * That order is what fits a session into an ATmega2560.
 */
#ifndef PQLIZARD_CHANNEL_NOISE_H
#define PQLIZARD_CHANNEL_NOISE_H

#include "channel/blocks.h"
#include "channel/suite.h"
#include "pqlizard/gateway.h"

#define PQLIZARD_REPLY_BYTES       (2 * (PQLIZARD_SUITE_CIPHERTEXT_BYTES + PQLIZARD_AEAD_TAG_BYTES))
#define PQLIZARD_HELLO_BLOCKS      (PQLIZARD_HELLO_BYTES / PQLIZARD_BLOCK_BYTES)
#define PQLIZARD_REPLY_BLOCKS      (PQLIZARD_REPLY_BYTES / PQLIZARD_BLOCK_BYTES)
#define PQLIZARD_FIRST_PART_BLOCKS (PQLIZARD_SUITE_CIPHERTEXT_BYTES / PQLIZARD_BLOCK_BYTES)

/* The prologue and both pre-messages. Checks the id and the keys' scheme. */
pqlizard_status pqlizard_noise_pair(const pqlizard_kem *kem, pqlizard_pairing *pairing,
                                    const uint8_t *id, size_t id_bytes,
                                    const pqlizard_public_key *device_key,
                                    const pqlizard_public_key *gateway_key);

/* Fills in the message, the id, the reply key, the ephemeral secret and `after_hello`. */
pqlizard_status pqlizard_noise_write_hello(const pqlizard_device_config *config,
                                           const pqlizard_pairing *pairing,
                                           pqlizard_initiator *handshake);

pqlizard_status pqlizard_noise_read_first_part(const pqlizard_device_config *config,
                                               pqlizard_initiator *handshake);

pqlizard_status pqlizard_noise_read_second_part(const pqlizard_device_config *config,
                                                pqlizard_initiator *handshake);

/* Makes e from its seed: again, if another copy of the reply is to be read after a spoiled one. */
pqlizard_status pqlizard_noise_make_ephemeral(const pqlizard_device_config *config,
                                              pqlizard_initiator *handshake);

/* Reads the hello in `message`, writes the reply over it, and fills in the reply key, the first
 * byte of the reply id and the session's keys. PQLIZARD_ERROR_AUTHENTICATION is a bad hello. */
pqlizard_status pqlizard_noise_answer(const pqlizard_gateway *gateway,
                                      pqlizard_handshake *handshake);

/* Noise's Split, once the second part has been read. The keys may overlap the handshake's other
 * fields, but not its message. */
void pqlizard_noise_split(pqlizard_session *session, pqlizard_initiator *handshake);

#endif
