"""Version ranges, as specs and known failures state them."""

import re

from packaging.specifiers import SpecifierSet


def in_range(version: str | None, allowed: str | None) -> bool:
    """Compares the release numbers alone. A version that is not known is in every range."""
    release = re.search(r"\d+(\.\d+)*", version or "")
    return not (allowed and release) or release[0] in SpecifierSet(allowed)
