import ctypes
import shutil
import subprocess
from pathlib import Path

import pytest

from reference_binding import Delegate, Interpreter, LibraryError, Options, find_library
from reference_binding.tflite_runtime import interpreter as drop_in
from tests.reference_binding import models


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    compiler = shutil.which("cc") or pytest.skip("building a delegate needs a C compiler")
    path = tmp_path_factory.mktemp("delegate") / "delegate.so"
    source = Path(__file__).with_name("delegate.c")
    subprocess.run([compiler, "-shared", "-fPIC", "-o", path, source], check=True)
    return path


def test_a_delegate_is_applied_and_lives_as_long_as_its_interpreter(plugin):
    live = ctypes.c_int.in_dll(ctypes.CDLL(str(plugin)), "live_delegates")
    interpreter = Interpreter(models.affine(), Options(delegates=[Delegate(plugin)]))
    assert interpreter.run([1, 2])[0].tolist() == [3, 5]
    assert interpreter.inputs[0].has_buffer_handle
    assert not interpreter.outputs[0].has_buffer_handle
    assert live.value == 1
    interpreter.close()
    assert live.value == 0


def test_a_delegates_own_message_is_passed_on(plugin):
    with pytest.raises(LibraryError, match="no such device"):
        Delegate(plugin, {"fail_with": "no such device"})
    with pytest.raises(ValueError, match="no such device"):
        drop_in.load_delegate(plugin, {"fail_with": "no such device"})


def test_what_is_not_a_delegate_is_refused(tmp_path):
    with pytest.raises(LibraryError, match="absent"):
        Delegate(tmp_path / "absent.so")
    with pytest.raises(LibraryError, match="tflite_plugin_create_delegate"):
        Delegate(find_library())
    with pytest.raises(TypeError, match="Delegate"):
        Options(delegates=[1234])
