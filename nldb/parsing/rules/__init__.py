"""The meaning of each rule of the grammar: one function for each alias."""

from importlib import import_module
from pkgutil import iter_modules


def register_rules() -> None:
    """Not done on import, since some rules run the passes, and those import other rules."""
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
