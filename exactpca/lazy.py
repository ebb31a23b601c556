"""`cached_property` without Python 3.11's lock.

That lock is shared by all instances, so two properties that read each other can deadlock two
threads. Here the worst case is that a value is computed twice, and the first result is kept.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:
        def __init__(self, compute):
            self._compute = compute
            self.__doc__ = compute.__doc__

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            return instance.__dict__.setdefault(self._compute.__name__, self._compute(instance))


__all__ = ["cached_property"]
