"""Platforms, as `SYSTEM-PROCESSOR` or either half."""

import platform

from conformance.core.spec.checking import unknown

_SYSTEMS = ("linux", "macos", "windows", "android", "ios")
_PROCESSORS = ("x86_64", "aarch64", "x86", "arm", "riscv64")
_OTHER_NAMES = {
    **dict.fromkeys(("darwin", "osx", "mac"), "macos"),
    **dict.fromkeys(("win32", "win"), "windows"),
    **dict.fromkeys(("amd64", "x64"), "x86_64"),
    **dict.fromkeys(("i386", "i686"), "x86"),
    **dict.fromkeys(("armv6l", "armv7l"), "arm"),
    "arm64": "aarch64",
}


def this_platform() -> str:
    return "-".join(_parts(f"{platform.system()}-{platform.machine()}"))


def checked_platform(text: str) -> str:
    for part in _parts(text):
        if part not in (*_SYSTEMS, *_PROCESSORS):
            raise ValueError(unknown("platform", part, (*_SYSTEMS, *_PROCESSORS)))
    return text


def processor_of(platform_name: str) -> str:
    return "".join(_parts(platform_name)[-1:])


def is_on(actual: str, named: str) -> bool:
    return set(_parts(named)) <= set(_parts(actual))


def _parts(text: str) -> list[str]:
    words = text.lower().replace("x86-64", "x86_64").replace("/", "-").replace("-", " ").split()
    return [_OTHER_NAMES.get(word, word) for word in words]
