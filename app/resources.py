"""Finds the files and modules that ship with the program."""

import pkgutil
from importlib import import_module
from pathlib import Path
from types import ModuleType

PACKAGE = Path(__file__).parent


def shipped(folder: str) -> Path:
    """A top-level folder of the checkout, which a wheel carries inside the package."""
    packaged = PACKAGE / folder
    return packaged if packaged.is_dir() else PACKAGE.parent / folder


def modules_in(package: str) -> list[ModuleType]:
    """Each part of the product adds its screens and messages by adding a module, so no list can miss one."""
    names = (found.name for found in pkgutil.iter_modules(import_module(package).__path__))
    return [import_module(f"{package}.{name}") for name in sorted(names)]
