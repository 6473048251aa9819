"""Failures of the machine, which are nobody's fault. The Python driver uses this too."""

import errno

_CODES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.ENOMEM, errno.EAGAIN)


def is_shortage(error: BaseException) -> bool:
    """Of disk, memory or processes."""
    return isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno in _CODES)
