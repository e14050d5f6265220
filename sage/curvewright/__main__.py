"""``python -m curvewright``, or ``sage -python -m curvewright``."""

from .cli.main import main

main()
