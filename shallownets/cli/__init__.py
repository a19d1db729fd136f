"""The `shallownets` command."""

from .run import main
