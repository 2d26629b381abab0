name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  CARGO_TARGET_DIR: ${{ github.workspace }}/target

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        if: runner.os == 'Linux'
        with:
          python-version: "3.11"
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - uses: Swatinem/rust-cache@v2

      - name: Lint and test
        if: runner.os == 'Linux'
        run: .ci/run
      # The window's tests need Xvfb, and the playtest page's need Chromium.
      - name: Test with no window
        if: runner.os != 'Linux'
        run: >-
          cargo test --locked --no-default-features --workspace
          --exclude aeolus_window --exclude aeolus_bevy --exclude aeolus_bench -- --skip in_a_browser

  player:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs the glibc that it was built with, so this is the oldest that games run on.
          - { system: linux, os: ubuntu-22.04, program: target/release/aeolus }
          - { system: windows, os: ubuntu-24.04, program: target/release/players/windows/aeolus.exe }
          - { system: macos, os: macos-15, program: target/release/aeolus }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.system }}
      - if: matrix.system == 'windows'
        run: scripts/build-windows
      - if: matrix.system != 'windows'
        run: scripts/packages play && cargo build --locked --release -p aeolus
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: ${{ matrix.program }}
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, player]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: players
      - run: python3 tools/make_release.py players archives
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes archives/*
        env:
          GH_TOKEN: ${{ github.token }}
