"""``python -m curvewright``."""

from .cli.main import main

main()
