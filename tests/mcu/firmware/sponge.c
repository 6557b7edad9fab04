/* SHAKE256 and TurboSHAKE256 of one message, absorbed and squeezed in pieces of every small size.
 */
#include "base/sponge.h"
#include "device.h"

int main(void)
{
    static uint8_t message[300], out[300];
    static pqlizard_sponge sponge;
    device_secret(message, sizeof message, 3);
    for (unsigned rounds = 12; rounds <= 24; rounds += 12) {
        for (size_t piece = 1; piece <= 33; piece++) {
            pqlizard_sponge_start(&sponge, pqlizard_backend_at(0), 136, rounds);
            for (size_t at = 0; at < sizeof message; at += piece)
                pqlizard_sponge_absorb(&sponge, message + at,
                                       pqlizard_min(piece, sizeof message - at));
            pqlizard_sponge_finish(&sponge, 0x1F);
            for (size_t at = 0; at < sizeof out; at += piece)
                pqlizard_sponge_squeeze(&sponge, out + at, pqlizard_min(piece, sizeof out - at));
            bench_put_hex(rounds == 12 ? "turboshake" : "shake", out, sizeof out);
        }
    }
    return 0;
}
