#include "channel/pool.h"

#include "channel/blocks.h"
#include "channel/bytes.h"

/* Every handshake is on one of three rings, whose heads are in the gateway. */
static void pool_append(pqlizard_ring_link *head, pqlizard_ring_link *link)
{
    link->previous = head->previous;
    link->next = head;
    head->previous->next = link;
    head->previous = link;
}

static void pool_move(pqlizard_ring_link *head, pqlizard_handshake *handshake)
{
    pqlizard_ring_link *link = &handshake->link;

    link->previous->next = link->next;
    link->next->previous = link->previous;
    pool_append(head, link);
}

static pqlizard_handshake *pool_oldest(const pqlizard_ring_link *head)
{
    return head->next == head ? NULL : (pqlizard_handshake *)head->next;
}

void pqlizard_pool_init(pqlizard_gateway *gateway, pqlizard_handshake *handshakes, size_t count)
{
    gateway->unused.next = gateway->unused.previous = &gateway->unused;
    gateway->unproved.next = gateway->unproved.previous = &gateway->unproved;
    gateway->proved.next = gateway->proved.previous = &gateway->proved;
    pqlizard_wipe(handshakes, count * sizeof *handshakes);
    for (size_t i = 0; i < count; i++)
        pool_append(&gateway->unused, &handshakes[i].link);
}

pqlizard_handshake *pqlizard_pool_find(const pqlizard_peer *peer, const uint8_t *id)
{
    if (peer->current && pqlizard_same(peer->current->id, id, sizeof peer->current->id))
        return peer->current;
    if (peer->candidate && pqlizard_same(peer->candidate->id, id, sizeof peer->candidate->id))
        return peer->candidate;
    return NULL;
}

void pqlizard_pool_drop(pqlizard_gateway *gateway, pqlizard_handshake *handshake)
{
    if (!handshake)
        return;
    pqlizard_peer *peer = handshake->peer;
    if (peer->current == handshake)
        peer->current = NULL;
    else
        peer->candidate = NULL;
    if (handshake->answered)
        peer->wary = true;
    if (gateway->replying == handshake)
        gateway->replying = NULL;

    /* The message is public, and is overwritten before it is read. */
    pool_move(gateway->unused.next, handshake); /* to the front, where it stays in the cache */
    pqlizard_wipe(&handshake->peer,
                  offsetof(pqlizard_handshake, message) - offsetof(pqlizard_handshake, peer));
}

pqlizard_handshake *pqlizard_pool_open(pqlizard_gateway *gateway, pqlizard_peer *peer,
                                       const uint8_t *id, uint32_t now)
{
    pqlizard_pool_drop(gateway, peer->candidate);
    if (gateway->unused.next == &gateway->unused)
        pqlizard_pool_drop(gateway, pool_oldest(&gateway->unproved));
    pqlizard_handshake *handshake = pool_oldest(&gateway->unused);
    if (!handshake)
        return NULL;

    pool_move(&gateway->unproved, handshake);
    handshake->peer = peer;
    handshake->started = now;
    pqlizard_copy(handshake->id, id, sizeof handshake->id);
    pqlizard_blocks_fill(handshake->lacking);
    peer->candidate = handshake;
    return handshake;
}

void pqlizard_pool_promote(pqlizard_gateway *gateway, pqlizard_handshake *handshake)
{
    pqlizard_peer *peer = handshake->peer;

    if (peer->current == handshake)
        return;
    pqlizard_pool_drop(gateway, peer->current);
    peer->current = handshake;
    peer->candidate = NULL;
}

void pqlizard_pool_prove(pqlizard_gateway *gateway, pqlizard_handshake *handshake, uint32_t now)
{
    pqlizard_pool_promote(gateway, handshake);
    if (handshake->proved)
        return;
    handshake->proved = true;
    handshake->started = now;
    pool_move(&gateway->proved, handshake);
}

static void pool_expire_ring(pqlizard_gateway *gateway, pqlizard_ring_link *head, uint32_t now)
{
    pqlizard_handshake *oldest;

    while ((oldest = pool_oldest(head)) && (uint32_t)(now - oldest->started) > gateway->lifetime)
        pqlizard_pool_drop(gateway, oldest);
}

void pqlizard_gateway_expire(pqlizard_gateway *gateway, uint32_t now)
{
    if (!gateway || !gateway->kem)
        return;
    pool_expire_ring(gateway, &gateway->unproved, now);
    pool_expire_ring(gateway, &gateway->proved, now);
}

static size_t pool_ring_length(const pqlizard_ring_link *head)
{
    size_t length = 0;

    for (const pqlizard_ring_link *link = head->next; link != head; link = link->next)
        length++;
    return length;
}

size_t pqlizard_gateway_unfinished(const pqlizard_gateway *gateway)
{
    if (!gateway || !gateway->kem)
        return 0;
    return pool_ring_length(&gateway->unproved) + pool_ring_length(&gateway->proved);
}
