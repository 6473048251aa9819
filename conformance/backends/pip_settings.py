"""Where pip would look for packages, in the terms of uv, which does not read pip's settings."""

import configparser
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from conformance.core.errors import SetupError

_UV_INDEX_VARIABLES = ("UV_DEFAULT_INDEX", "UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL")
_VARIABLES = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_INDEX",
    "find-links": "UV_FIND_LINKS",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "proxy": "ALL_PROXY",
}


def uv_settings() -> tuple[list[str], dict[str, str]]:
    """Flags and an environment for uv. Addresses stay out of the flags: they may hold passwords."""
    if any(os.environ.get(name) for name in _UV_INDEX_VARIABLES):
        return [], {**_certificates(), **os.environ}
    settings = _pip_settings()
    # pip passes over a folder that is not there, where uv would stop.
    links = settings.get("find-links", "").split()
    settings["find-links"] = ",".join(x for x in links if "://" in x or Path(x).exists())
    variables = {
        variable: settings[key].strip().replace("\n", " ")
        for key, variable in _VARIABLES.items()
        if settings.get(key)
    }
    if settings.get("extra-index-url"):
        # pip takes the best version of all indexes; uv would stop at the first that has the name.
        variables["UV_INDEX_STRATEGY"] = "unsafe-best-match"
    no_index = configparser.RawConfigParser.BOOLEAN_STATES.get(settings.get("no-index", "").lower())
    return ["--no-index"] if no_index else [], {**_certificates(), **variables, **os.environ}


def _certificates() -> dict[str, str]:
    """pip trusts the system's as well as its own, and a proxy's is among the system's."""
    bundle = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE")
    return {"UV_TLS_CA_STORE": "system,bundled", **({"SSL_CERT_FILE": bundle} if bundle else {})}


def _pip_settings() -> dict[str, str]:
    parser = configparser.RawConfigParser()
    try:
        parser.read(_pip_files(), encoding="utf-8")
    except (configparser.Error, UnicodeDecodeError) as error:
        raise SetupError(f"pip's configuration cannot be read: {error}") from None
    sections = [name for name in ("global", "install") if parser.has_section(name)]
    pairs = [pair for name in sections for pair in parser.items(name)]
    pairs += [(key[4:], value) for key, value in os.environ.items() if key.startswith("PIP_")]
    return {key.lower().replace("_", "-"): value for key, value in pairs if value}


def _pip_files() -> Iterator[Path]:
    """In pip's order: a later file overrides an earlier one."""
    named = os.environ.get("PIP_CONFIG_FILE")
    if named == os.devnull:
        return
    name = "pip.ini" if os.name == "nt" else "pip.conf"
    system = platformdirs.site_config_dir("pip", appauthor=False, multipath=True)
    yield from (Path(folder, name) for folder in [*system.split(os.pathsep), "/etc"])
    if not (named and Path(named).exists()):
        yield Path.home() / ("pip" if os.name == "nt" else ".pip") / name
        if sys.platform == "darwin":
            yield Path.home() / ".config" / "pip" / name
        yield platformdirs.user_config_path("pip", appauthor=False, roaming=True) / name
    yield Path(sys.prefix, name)
    if named:
        yield Path(named)
