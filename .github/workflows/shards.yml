name: Exhaustive tests

on:
  schedule:
    - cron: "17 3 * * 0"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm  # As root on Debian, make installs the packages that the tests need.
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        shard: [
          1-4, 5-8, 9-12, 13-16, 17-20, 21-24, 25-28, 29-32,
          33-36, 37-40, 41-44, 45-48, 49-52, 53-56, 57-60, 61-64,
          65-68, 69-72, 73-76, 77-80, 81-84, 85-88, 89-92, 93-96,
          97-100, 101-104, 105-108, 109-112, 113-116, 117-120, 121-124, 125-128,
          129-132, 133-136, 137-140, 141-144, 145-148, 149-152, 153-156, 157-160,
          161-164, 165-168, 169-172, 173-176, 177-180, 181-184, 185-188, 189-192,
          193-196, 197-200, 201-204, 205-208, 209-212, 213-216, 217-220, 221-224,
          225-228, 229-232, 233-236, 237-240, 241-244, 245-248, 249-252, 253-256,
        ]
    env:
      CURVEWRIGHT_NO_SKIPS: 1
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2  # With it, make installs the current Clang and GCC.
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: make test-shard SHARD=${{ matrix.shard }}
