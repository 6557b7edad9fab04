#include "channel/record.h"

#include "base/memory.h"
#include "channel/bytes.h"
#include "pqlizard/symmetric.h"

#define RECORD_AT_NUMBER  4
#define RECORD_WINDOW     (8u * PQLIZARD_WINDOW_BYTES)
#define RECORD_NUMBER_END 0xFFFFFFFFul

static void record_nonce(uint8_t nonce[PQLIZARD_AEAD_NONCE_BYTES], uint32_t number)
{
    pqlizard_fill(nonce, 0, PQLIZARD_AEAD_NONCE_BYTES);
    pqlizard_store32(nonce + 4, number);
}

/* The window is a ring: each number has the bit that was its predecessor's, 128 before. */
static uint8_t *record_window_byte(pqlizard_session *session, uint32_t number)
{
    return &session->window[number / 8 % PQLIZARD_WINDOW_BYTES];
}

static uint8_t record_window_bit(uint32_t number)
{
    return (uint8_t)(1u << (number & 7));
}

static bool record_is_new(pqlizard_session *session, uint32_t number)
{
    if (number >= session->received_end)
        return number != RECORD_NUMBER_END;
    return session->received_end - number <= RECORD_WINDOW &&
           !(*record_window_byte(session, number) & record_window_bit(number));
}

static void record_note(pqlizard_session *session, uint32_t number)
{
    if (number >= session->received_end) {
        if (number - session->received_end >= RECORD_WINDOW) {
            pqlizard_fill(session->window, 0, sizeof session->window);
        } else {
            for (uint32_t skipped = session->received_end; skipped < number; skipped++)
                *record_window_byte(session, skipped) &= (uint8_t)~record_window_bit(skipped);
        }
        session->received_end = number + 1;
    }
    *record_window_byte(session, number) |= record_window_bit(number);
}

pqlizard_status pqlizard_record_write(pqlizard_session *session, uint8_t *packet, size_t capacity,
                                      uint8_t type, const uint8_t *payload, size_t length)
{
    uint8_t nonce[PQLIZARD_AEAD_NONCE_BYTES];

    if (!session->open || session->sent == RECORD_NUMBER_END)
        return PQLIZARD_ERROR_NO_SESSION;
    if (capacity > session->packet_size)
        capacity = session->packet_size;
    if (capacity < PQLIZARD_RECORD_OVERHEAD || length > capacity - PQLIZARD_RECORD_OVERHEAD)
        return PQLIZARD_ERROR_LENGTH;

    packet[0] = type;
    pqlizard_copy(packet + PQLIZARD_AT_ROUTE, session->route, sizeof session->route);
    pqlizard_store_be32(packet + RECORD_AT_NUMBER, session->sent);
    record_nonce(nonce, session->sent++);
    pqlizard_aead_encrypt(packet + PQLIZARD_RECORD_HEADER_BYTES, session->send_key, nonce, packet,
                          PQLIZARD_RECORD_HEADER_BYTES, payload, length);
    return PQLIZARD_OK;
}

pqlizard_status pqlizard_record_read(pqlizard_session *session, uint8_t *payload, size_t capacity,
                                     const uint8_t *packet, size_t length)
{
    uint8_t nonce[PQLIZARD_AEAD_NONCE_BYTES];

    if (!session->open)
        return PQLIZARD_ERROR_NO_SESSION;
    if (length < PQLIZARD_RECORD_OVERHEAD ||
        !pqlizard_same(packet + PQLIZARD_AT_ROUTE, session->route, sizeof session->route))
        return PQLIZARD_ERROR_PACKET;
    length -= PQLIZARD_RECORD_OVERHEAD;
    if (length > capacity)
        return PQLIZARD_ERROR_LENGTH;

    uint32_t number = pqlizard_load_be32(packet + RECORD_AT_NUMBER);
    if (!record_is_new(session, number))
        return PQLIZARD_ERROR_REPLAY;
    record_nonce(nonce, number);
    if (!pqlizard_aead_decrypt(payload, session->receive_key, nonce, packet,
                               PQLIZARD_RECORD_HEADER_BYTES, packet + PQLIZARD_RECORD_HEADER_BYTES,
                               length))
        return PQLIZARD_ERROR_AUTHENTICATION;
    record_note(session, number);
    return PQLIZARD_OK;
}
