"""A delegate that takes nothing. Applied after another, it sees what that one left to the CPU."""

import ctypes
from ctypes import POINTER, c_int, c_int64, c_size_t, c_void_p
from typing import Any

_ALLOW_DYNAMIC_TENSORS = 1


class _Context(ctypes.Structure):
    """The start of TfLiteContext."""

    _fields_ = (
        ("tensors_size", c_size_t),
        ("get_execution_plan", ctypes.CFUNCTYPE(c_int, c_void_p, POINTER(POINTER(c_int)))),
    )


_Prepare = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)


class _Delegate(ctypes.Structure):
    """TfLiteDelegate."""

    _fields_ = (
        ("data", c_void_p),
        ("prepare", _Prepare),
        ("buffer_handle_calls", c_void_p * 3),
        ("flags", c_int64),
        ("opaque_delegate_builder", c_void_p),
    )


class Witness:
    """It must outlive its interpreter. Unless `dynamic`, it asks for fixed shapes."""

    def __init__(self, *, dynamic: bool = True) -> None:
        plans: dict[int, list[int]] = {}

        def prepare(context: int, _: Any) -> int:
            plan = POINTER(c_int)()
            if _Context.from_address(context).get_execution_plan(context, ctypes.byref(plan)) == 0:
                plans[context] = plan[1 : 1 + plan[0]]
            return 0

        self._plans = plans
        flags = _ALLOW_DYNAMIC_TENSORS if dynamic else 0
        self._native = _Delegate(prepare=_Prepare(prepare), flags=flags)
        self.pointer = ctypes.addressof(self._native)

    @property
    def plan(self) -> list[int] | None:
        """The nodes of the main graph, which is prepared first, and again after a resize."""
        return next(iter(self._plans.values()), None)

    def _get_native_delegate_pointer(self) -> int:
        """All that the wheels ask of a delegate."""
        return self.pointer
