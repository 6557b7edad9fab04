/* Eight threads make their first calls together, then share one prepared key. With an argument,
 * they also race on a counter. */
#include <pthread.h>

#include "buffers.h"

enum { thread_count = 8 };

/* One for each meeting: the sanitizer takes two waits on one barrier to be in order. */
static pthread_barrier_t barriers[3];
static pqlizard_private_key shared_key;
static int planted;
static volatile int counter;

static void *run(void *unused)
{
    buffers b = buffers_new(&pqlizard_rlizard_turbo, NULL, 0);
    uint8_t sent[PQLIZARD_SHARED_BYTES];
    int first = pthread_barrier_wait(&barriers[0]) != 0; /* true in one thread */
    if (planted)
        counter++;
    CHECK(!buffers_keygen(&b) && !buffers_encaps(&b));
    memcpy(sent, b.shared, sizeof sent);
    if (first)
        CHECK(!buffers_prepare(&b, &shared_key));
    pthread_barrier_wait(&barriers[1]);
    CHECK(!buffers_decaps_opened(&b, &shared_key) && memcmp(sent, b.shared, sizeof sent) == 0);
    pthread_barrier_wait(&barriers[2]);
    buffers_free(&b);
    return unused;
}

int main(int argc, char **argv)
{
    pthread_t threads[thread_count];
    planted = argc > 1 && argv[1];
    for (size_t i = 0; i < 3; i++)
        CHECK(!pthread_barrier_init(&barriers[i], NULL, thread_count));
    for (size_t i = 0; i < thread_count; i++)
        CHECK(!pthread_create(&threads[i], NULL, run, NULL));
    for (size_t i = 0; i < thread_count; i++)
        CHECK(!pthread_join(threads[i], NULL));
    return 0;
}
