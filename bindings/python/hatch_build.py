"""Build the Go engine into the wheel, and copy its source into the sdist."""

import re
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

HERE = Path(__file__).resolve().parent
IN_SDIST = "native"
SOURCE = HERE / IN_SDIST if (HERE / IN_SDIST).is_dir() else HERE.parents[1]
DESCRIPTION = "bindings/R/DESCRIPTION"  # the one place that holds the version
NEEDED = ("go.mod", "go.sum", "capi", "engine", "include", "scripts", DESCRIPTION)


class Metadata(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        text = (SOURCE / DESCRIPTION).read_text("utf-8")
        metadata["version"] = re.findall(r"^Version: *(\S+)", text, re.MULTILINE)[0]


class Build(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name == "sdist":
            for path in NEEDED:
                build_data["force_include"][str(SOURCE / path)] = f"{IN_SDIST}/{path}"
            return
        suffix = {"darwin": "dylib", "win32": "dll"}.get(sys.platform, "so")
        library = f"src/hragree/libhragree.{suffix}"
        subprocess.run(["sh", SOURCE / "scripts/build-shared.sh", HERE / library], check=True)
        # ctypes ties the wheel to a platform, but to no version of Python.
        platform = re.sub(r"[-.]", "_", sysconfig.get_platform())
        build_data.update(pure_python=False, tag=f"py3-none-{platform}", artifacts=[library])
