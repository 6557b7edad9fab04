/* The operating system's randomness. We buffer none, so neither a fork nor a cloned virtual machine
 * repeats any. */
#ifndef PQLIZARD_BINDING_RANDOM_H
#define PQLIZARD_BINDING_RANDOM_H

#include <stddef.h>
#include <stdint.h>
#include <sys/random.h>

#ifdef __linux__
#include <dlfcn.h>
#include <stdatomic.h>
#include <sys/mman.h>

/* Since Linux 6.11 the kernel's generator also runs in the vDSO, without a system call, which would
 * add a fifth to an encapsulation. The kernel still owns its state, and renews that after a fork or
 * a snapshot. C libraries before glibc 2.41 do not use it. */
typedef struct {
    ssize_t (*draw)(void *out, size_t length, unsigned flags, void *state, size_t state_bytes);
    void *state;
    size_t state_bytes;
    int searched;
} vdso_generator;

static inline void find_vdso_generator(vdso_generator *generator)
{
    generator->searched = 1;
    void *vdso = dlopen("linux-vdso.so.1", RTLD_LAZY | RTLD_NOLOAD);
    void *symbol = vdso ? dlsym(vdso, "__vdso_getrandom") : NULL;
    generator->draw = (ssize_t(*)(void *, size_t, unsigned, void *, size_t))symbol;

    /* With these arguments it describes the memory that it needs, as vgetrandom_opaque_params. */
    struct {
        uint32_t state_bytes, protection, flags, reserved[13];
    } needs;
    if (!symbol || generator->draw(NULL, 0, 0, &needs, ~(size_t)0) != 0)
        return;
    void *state = mmap(NULL, needs.state_bytes, (int)needs.protection, (int)needs.flags, -1, 0);
    generator->state = state == MAP_FAILED ? NULL : state;
    generator->state_bytes = needs.state_bytes;
}

/* Whether it filled `out`. A thread that finds the one state in use does not wait for it. */
static inline int vdso_random(uint8_t *out, size_t length)
{
    static atomic_flag busy = ATOMIC_FLAG_INIT;
    static vdso_generator generator;
    if (atomic_flag_test_and_set_explicit(&busy, memory_order_acquire))
        return 0;
    if (!generator.searched)
        find_vdso_generator(&generator);
    int filled =
        generator.draw && generator.state &&
        generator.draw(out, length, 0, generator.state, generator.state_bytes) == (ssize_t)length;
    atomic_flag_clear_explicit(&busy, memory_order_release);
    return filled;
}
#endif

/* A pqlizard_random callback. */
static inline int os_random(void *state, uint8_t *out, size_t length)
{
    (void)state;
#ifdef __linux__
    if (vdso_random(out, length))
        return 0;
#endif
    const size_t most = 256; /* getentropy() gives no more at once */
    for (size_t done = 0; done < length; done += most)
        if (getentropy(out + done, length - done < most ? length - done : most) != 0)
            return -1;
    return 0;
}

#endif
