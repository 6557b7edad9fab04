"""The package's exceptions. No message holds a secret."""


class Error(Exception):
    """The base of every exception that pqlizard defines."""


class InputError(Error, ValueError):
    """A key, ciphertext, message or argument is malformed or past a limit."""


class KeyFileError(InputError):
    """A key file is damaged, or is not the key file that was asked for."""


class AuthenticationError(InputError):
    """A sealed message was altered, or was made for another key."""


class SessionError(Error):
    """There is no session, or the other side does not answer."""


class RandomnessError(Error):
    """The operating system gave no random bytes, so nothing was produced."""


class LinkError(Error):
    """A gateway cannot use its socket, serial port or broker."""


class OverwriteError(Error):
    """Writing would have destroyed a file that must be kept."""
