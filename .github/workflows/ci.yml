name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt

      - name: Test, with the pinned real clients in full isolation
        if: runner.os == 'Linux'
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          .ci/run

      # macOS has no loopback-only sandbox, and real clients call home. None is installed here, and
      # the Cargo configuration keeps the rig from looking on PATH.
      - name: Test, with the reference client only
        if: runner.os == 'macOS'
        env:
          CHROMIUM: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
        run: cargo xtask test

      - name: Keep the failing runs
        if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: failing-runs-${{ matrix.os }}
          path: target/mcp-rig
          if-no-files-found: ignore
