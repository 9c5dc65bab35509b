"""Starts a notebook's kernel, without the debugger and the completer, which nobody is there to use."""

import sys

if __name__ == "__main__":
    sys.modules |= dict.fromkeys(["debugpy", "jedi"])  # type: ignore[arg-type]  # None makes an import fail
    from ipykernel.kernelapp import launch_new_instance

    launch_new_instance()
