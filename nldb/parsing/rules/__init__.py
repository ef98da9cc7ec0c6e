"""The meaning of each rule of the grammar: one function for each alias."""

from importlib import import_module
from pkgutil import iter_modules

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")  # registers its rules
