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
    """Each part of the product adds its screens and messages by adding a module, so no list can miss one.

    Subfolders count too. A name that begins with an underscore only serves its neighbours, and is left out.
    """
    modules: list[ModuleType] = []
    for found in sorted(pkgutil.iter_modules(import_module(package).__path__), key=lambda found: found.name):
        if not found.name.startswith("_"):
            name = f"{package}.{found.name}"
            modules += modules_in(name) if found.ispkg else [import_module(name)]
    return modules
