"""Run benchmarks."""

from ..benchmarks import curves, makers
from ..benchmarks.harness import Row
from ..errors import BadInput
from ..progress import progress
from ..toolchain import compiler, scratch_folder

_FAMILIES = {"ecdh": curves.BENCHMARKS, "cm": makers.CM, "ephemeral": makers.EPHEMERAL}


def bench(name: str | None = None) -> list[Row]:
    """Time every kernel beside its peer, or only the benchmark or family with this ``name``.

    Each row has ``name``, ``ours_us``, ``peer``, ``peer_us`` and ``ratio``. The last two are None without the peer.
    """
    chosen = [
        benchmark
        for family, members in _FAMILIES.items()
        for member, benchmark in members.items()
        if name is None or name.lower() in (family, member.lower())
    ]
    if not chosen:
        known = ", ".join(name for family, members in _FAMILIES.items() for name in (family, *members))
        raise BadInput(f"there is no benchmark {name!r}; there are {known}")
    compiler()
    rows = []
    for benchmark in progress(chosen, "benchmarks"):
        with scratch_folder() as scratch:
            rows += benchmark(scratch)
    return rows
