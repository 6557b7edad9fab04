/* Preloaded into a process, this makes the system's random source fail. */
#include <errno.h>
#include <stddef.h>

int getentropy(void *buffer, size_t length)
{
    (void)buffer;
    (void)length;
    errno = EIO;
    return -1;
}
