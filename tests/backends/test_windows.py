"""What Python's docs say that Windows needs. Nothing here has run there."""

import shutil
import subprocess
import sys

from conformance.backends import janitor, registry


def test_a_bare_program_is_found_through_path(monkeypatch):
    monkeypatch.setattr(registry, "choose_library", str)
    monkeypatch.setattr(shutil, "which", lambda name: f"venv/Scripts/{name}.exe")
    monkeypatch.setattr(sys, "platform", "win32")
    launches = [registry.launch_command(each, None, None) for each in ("python a.py", "./driver")]
    assert [each.command[0] for each in launches] == ["venv/Scripts/python.exe", "./driver"]


def test_ctrl_c_does_not_reach_a_driver(monkeypatch):
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert janitor.apart() == {"creationflags": 0x200}
