"""Installing versions, from a folder of empty wheels that pip's settings point to."""

import os
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from conformance.backends import BackendOptions, environments, python
from conformance.backends.environments import environment_with, released_versions
from conformance.backends.pip_settings import uv_settings
from conformance.core.errors import SetupError
from conformance.core.files import replace_file

LITERT = "ai-edge-litert"


def write_wheel(folder, name, version, tag="py3-none-any"):
    info = f"{name}-{version}.dist-info"
    with zipfile.ZipFile(folder / f"{name}-{version}-{tag}.whl", "w") as wheel:
        wheel.writestr(f"{name}/__init__.py", "")
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        )
        wheel.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")
        wheel.writestr(f"{info}/RECORD", "")


@pytest.fixture(autouse=True)
def pip_file(tmp_path, monkeypatch):
    wheels = tmp_path / "wheels"
    wheels.mkdir()
    for version in ("1.0.1", "2.1.0", "2.2.0rc1"):
        write_wheel(wheels, "ai_edge_litert", version)
    write_wheel(wheels, "ai_edge_litert", "1.5.0", "cp27-cp27m-win32")
    for name, version in (("numpy", "1.26.0"), ("numpy", "2.0.0"), ("ml_dtypes", "0.5.0")):
        write_wheel(wheels, name, version)
    for name in [name for name in os.environ if name.startswith(("PIP_", "UV_"))]:
        monkeypatch.delenv(name)
    file = tmp_path / "pip.conf"
    file.write_text(f"[install]\nno-index = yes\nfind-links =\n  {wheels}\n  absent\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(file))
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "uv"))
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("TFLITE_CONFORMANCE_CACHE", str(tmp_path / "cache"))
    return file


@pytest.mark.parametrize(("version", "numpy"), [("1.0.1", "1.26.0"), ("2.1.0", "2.0.0")])
def test_a_version_comes_with_its_numpy_and_bytecode(version, numpy):
    folder = environment_with(LITERT, version)
    installed = {path.stem for path in folder.rglob("*.dist-info")}
    assert installed == {f"ai_edge_litert-{version}", f"numpy-{numpy}", "ml_dtypes-0.5.0"}
    assert list(folder.rglob("ai_edge_litert/__pycache__/*.pyc"))


def test_concurrent_installs_make_one_environment(capsys):
    with ThreadPoolExecutor() as pool:
        folders = set(pool.map(environment_with, [LITERT] * 3, ["2.1.0"] * 3))
    assert len(folders) == capsys.readouterr().err.count("Installing") == 1


def test_an_interrupted_install_is_done_again(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(environments, "_uv_pip", interrupt)
        with pytest.raises(KeyboardInterrupt):
            environment_with(LITERT, "2.1.0")
    assert list(environment_with(LITERT, "2.1.0").rglob("ai_edge_litert"))


def test_releases_are_those_with_a_wheel_for_this_python():
    assert list(map(str, released_versions(LITERT))) == ["1.0.1", "2.1.0"]
    assert list(map(str, released_versions(LITERT, within=">=1.1"))) == ["2.1.0"]


@pytest.mark.parametrize(
    ("distribution", "version", "cause"),
    [
        (LITERT, "9.9", "has no version 9.9. Versions for this Python: 1.0.1, 2.1.0"),
        (LITERT, "1.5.0", "1.5.0 has no wheel for this Python"),
        (LITERT, "1.0 --index-url x", "is not a version"),
        (LITERT, "", "is not a version"),
        ("tflite-runtime", "2.14.0", "is not in the package index"),
    ],
)
def test_a_version_that_cannot_be_had_says_why(distribution, version, cause):
    with pytest.raises(SetupError, match=cause):
        environment_with(distribution, version)


def test_a_version_is_never_silently_overridden(tmp_path):
    with pytest.raises(SetupError, match="either a version or --library"):
        python.ctypes(BackendOptions(version="0.17.1", library=tmp_path))
    with pytest.raises(SetupError, match="either a version or --binding-source"):
        python.litert(BackendOptions(version="2.1.0", binding_source=tmp_path))


@pytest.mark.parametrize("index", ["PIP_INDEX_URL", "UV_INDEX_URL"])
def test_uv_trusts_the_certificates_that_pip_does(monkeypatch, index):
    for name in "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "UV_TLS_CA_STORE":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(index, "file:///index")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    assert uv_settings()[1]["UV_TLS_CA_STORE"] == "system,bundled"
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", "proxy.pem")
    assert uv_settings()[1]["SSL_CERT_FILE"] == "proxy.pem"


def test_uvs_variables_come_before_pips_and_those_before_pips_files(pip_file, monkeypatch):
    pip_file.write_text("[global]\nindex_url = file:///from-file\n")
    assert uv_settings()[1]["UV_DEFAULT_INDEX"] == "file:///from-file"
    monkeypatch.setenv("PIP_INDEX_URL", "file:///from-variable")
    assert uv_settings()[1]["UV_DEFAULT_INDEX"] == "file:///from-variable"
    monkeypatch.setenv("UV_INDEX_URL", "file:///for-uv")
    assert "UV_DEFAULT_INDEX" not in uv_settings()[1]


def installed(folder):
    return {path.stem for path in folder.rglob("ai_edge_litert-*.dist-info")}


def test_the_projects_overrides_do_not_reach_the_install(tmp_path, monkeypatch):
    override = f"{LITERT}==1.0.1"
    (tmp_path / "overrides.txt").write_text(override)
    (tmp_path / "pyproject.toml").write_text(f"[tool.uv]\noverride-dependencies = ['{override}']")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UV_OVERRIDE", "overrides.txt")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert installed(environment_with(LITERT, "2.1.0")) == {"ai_edge_litert-2.1.0"}


def test_an_install_of_another_version_is_refused_and_not_kept(tmp_path, monkeypatch):
    (tmp_path / "uv.toml").write_text(f"override-dependencies = ['{LITERT}==1.0.1']")
    monkeypatch.setenv("UV_CONFIG_FILE", str(tmp_path / "uv.toml"))
    with pytest.raises(SetupError, match=r"uv installed 1\.0\.1"):
        environment_with(LITERT, "2.1.0")
    assert installed(tmp_path / "cache") == set()


def test_a_cached_environment_of_another_version_is_replaced():
    (metadata,) = environment_with(LITERT, "2.1.0").glob("lib/**/ai_edge_litert-*/METADATA")
    # A new file, since this one is a hard link into uv's own cache.
    replace_file(metadata, metadata.read_text().replace("2.1.0", "2.4.1"))
    environment_with(LITERT, "2.1.0")
    assert "2.1.0" in metadata.read_text()


def test_an_extra_index_adds_to_the_main_one(tmp_path, pip_file):
    for index, version in (("main", "2.1.0"), ("extra", "1.0.1")):
        (folder := tmp_path / index / LITERT).mkdir(parents=True)
        write_wheel(folder, "ai_edge_litert", version)
        (wheel,) = folder.iterdir()
        (folder / "index.html").write_text(f'<a href="{wheel.name}">{wheel.name}</a>')
    main, extra = ((tmp_path / index).as_uri() for index in ("main", "extra"))
    pip_file.write_text(f"[global]\nindex-url = {main}\nextra-index-url = {extra}\n")
    assert list(map(str, released_versions(LITERT))) == ["1.0.1", "2.1.0"]
