name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm  # As root on Debian, the script installs the packages that the tests need.
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2  # With it, the script installs the current Clang and GCC.
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run
        env:
          SHARD: ${{ github.sha }}  # In the container, git refuses a checkout that another user owns.
