"""The release that speeds are measured against, taken from the git history."""

import shutil
import subprocess
from pathlib import Path

RELEASE = "1fa6d45"


def unpack_release(folder: Path) -> bool:
    """False, with a note, in a clone whose history does not reach so far."""
    archive = folder / "release.tar"
    command = ["git", "archive", f"--output={archive}", RELEASE]
    if subprocess.run(command, capture_output=True).returncode:
        print(f"The ratios to {RELEASE} are skipped: this clone does not have that commit.")
        return False
    shutil.unpack_archive(archive, folder)
    return True
