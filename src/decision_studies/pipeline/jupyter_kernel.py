"""Starts a notebook's kernel, without the debugger and the completer, which nobody is there to use."""

import sys
from typing import Any

_UNUSED: dict[str, Any] = dict.fromkeys(["debugpy", "jedi"])  # None makes an import fail
sys.modules |= _UNUSED

from ipykernel.kernelapp import launch_new_instance  # noqa: E402

if __name__ == "__main__":
    launch_new_instance()
else:  # it is only being preloaded, for jobs of every kind
    for name in _UNUSED:
        del sys.modules[name]
