"""What can go wrong with a save."""


class SaveError(Exception):
    """A save could not be read or written. The message gives the cause and the way out."""


class Damaged(Exception):
    """The bytes are not a whole save. The message says how."""


def cause_of(error: OSError) -> str:
    return error.strerror or str(error)
