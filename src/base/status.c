#include "pqlizard/status.h"

const char *pqlizard_status_text(pqlizard_status status)
{
    switch (status) {
    case PQLIZARD_OK:
        return "success";
    case PQLIZARD_ERROR_ARGUMENT:
        return "an argument is null, or a key is not open for this scheme and back end";
    case PQLIZARD_ERROR_LENGTH:
        return "a buffer has the wrong length for this scheme";
    case PQLIZARD_ERROR_WORK:
        return "the work area is too small";
    case PQLIZARD_ERROR_RANDOM:
        return "the random source is missing or failed";
    case PQLIZARD_ERROR_READ:
        return "reading failed";
    case PQLIZARD_ERROR_WRITE:
        return "writing failed";
    case PQLIZARD_ERROR_BLANK_KEY:
        return "the public key is blank or half-written";
    case PQLIZARD_ERROR_PADDING:
        return "the public key has non-zero padding bits";
    case PQLIZARD_ERROR_PRIVATE_KEY:
        return "the private key is damaged";
    case PQLIZARD_ERROR_IMAGE:
        return "the key image is erased, damaged or of another kind";
    case PQLIZARD_ERROR_SEED:
        return "the seed store holds no valid seed";
    case PQLIZARD_ERROR_DEVICE:
        return "the coprocessor timed out or reported a fault";
    case PQLIZARD_ERROR_PSK:
        return "a PSK needs at least 32 bytes and an id, and an id needs a PSK";
    case PQLIZARD_ERROR_AUTHENTICATION:
        return "the message is damaged, or was made with another key, PSK, info or aad";
    case PQLIZARD_ERROR_PACKET:
        return "the packet is malformed, stale or not for this receiver";
    case PQLIZARD_ERROR_REPLAY:
        return "the record was seen before, or is too old";
    case PQLIZARD_ERROR_NO_SESSION:
        return "there is no session, or it has used all its record numbers";
    case PQLIZARD_ERROR_TIMEOUT:
        return "the gateway does not answer";
    case PQLIZARD_ERROR_LIMIT:
        return "a size or a counter is past its limit";
    }
    return "unknown status";
}
