/* The memory that the portable and AVX2 back ends need, for a ring of degree n. */
#ifndef PQLIZARD_TARGET_PORTABLE_H
#define PQLIZARD_TARGET_PORTABLE_H

#define PQLIZARD_DEFAULT_BACKEND pqlizard_backend_portable

/* Every piece of the work area starts on a multiple of this. */
#define PQLIZARD_ALIGNMENT 64u

/* The stack that a call overwrites before it returns: as deep as secrets can spill. */
#ifdef __OPTIMIZE__
#define PQLIZARD_STACK_WIPE_BYTES 4096u
#else
#define PQLIZARD_STACK_WIPE_BYTES 16384u
#endif

/* Coefficients handled at a time. */
#define PQLIZARD_CHUNK(n) (n)

/* A ternary operand of weight h; a dense operand; and what a back end takes during one step. */
#define PQLIZARD_TERNARY_BYTES(n, h) (4u * (n) + 320u)
#define PQLIZARD_DENSE_BYTES(n)      (4u * (n))
#define PQLIZARD_SCRATCH_BYTES(n)    10240u

/* One polynomial of a prepared public key. */
#define PQLIZARD_PREPARED_BYTES(n) PQLIZARD_DENSE_BYTES(n)

#endif
