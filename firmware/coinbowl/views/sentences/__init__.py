"""Steps, told in sentences. Each system's module registers its own facts with `tells`."""

import pkgutil
from importlib import import_module

from coinbowl.storage.history import Past
from coinbowl.views.sentences.telling import Scene, tell

for module in pkgutil.iter_modules(__path__, f"{__name__}."):
    import_module(module.name)


def sentences(past: Past, gm: bool) -> tuple[str, ...]:
    return tell(past.step.record.facts, Scene(past.before, past.after, gm))
