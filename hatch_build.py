"""Bundles Discord's SDK into the package as it is built, wherever npm is present.

Only the Activity needs the SDK, so the build goes on without it, and the bot says what is missing.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SDK = "bot/railtracks_bot/web/static/activity/discord-sdk.mjs"
NPM_TIMEOUT = 300

_NPM_FILES = ("package.json", "package-lock.json")
_NPM_STEPS = (
    ("ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"),
    ("run", "--silent", "bundle"),
)


class BundleSdk(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not (npm := shutil.which("npm")):
            return
        # A scratch folder, since `npm ci` would empty a developer's node_modules.
        with tempfile.TemporaryDirectory() as scratch:
            for name in _NPM_FILES:
                shutil.copy(Path(self.root, name), scratch)
            try:
                for step in _NPM_STEPS:
                    subprocess.run([npm, *step], cwd=scratch, check=True, timeout=NPM_TIMEOUT)
            except subprocess.SubprocessError as fault:
                self.app.display_warning(f"Discord's SDK was not bundled: {fault}")
            else:
                shutil.copy(Path(scratch, SDK), Path(self.root, SDK))
