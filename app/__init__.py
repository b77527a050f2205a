"""Street Capture: a live game of capturing streets in a town."""

import sys

from app.moved_modules import MovedModules

sys.meta_path.insert(0, MovedModules())
