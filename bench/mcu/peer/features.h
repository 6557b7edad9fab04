/* PQClean looks for glibc's name of this header. */
#include <sys/features.h>
