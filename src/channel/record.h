/* A session's records: numbered, encrypted, and accepted once each. */
#ifndef PQLIZARD_CHANNEL_RECORD_H
#define PQLIZARD_CHANNEL_RECORD_H

#include "pqlizard/session.h"

#define PQLIZARD_AT_ROUTE 1

pqlizard_status pqlizard_record_write(pqlizard_session *session, uint8_t *packet, size_t capacity,
                                      uint8_t type, const uint8_t *payload, size_t length);

/* Changes neither the session nor `payload` unless it succeeds. The caller checks the type. */
pqlizard_status pqlizard_record_read(pqlizard_session *session, uint8_t *payload, size_t capacity,
                                     const uint8_t *packet, size_t length);

#endif
