import pytest

from conformance.core.errors import FileError
from conformance.core.spec import load_specs


@pytest.fixture(scope="session")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a folder with spaces")

    def load(content, name="spec.yaml"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load_specs([folder / name])

    return load


@pytest.fixture(scope="session")
def mistakes(load):
    """Each mistake of a file that must be refused, as `LINE: cause`."""

    def mistakes(content):
        with pytest.raises(FileError) as error:
            load(content)
        return [f"{mistake.line}: {mistake.cause}" for mistake in error.value.mistakes]

    return mistakes
