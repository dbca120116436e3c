# Builds the program and the Python wheel for each platform, and attaches them to the release of a tag such as v1.0.0.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, platform: linux-x86_64 }
          - { runner: ubuntu-22.04-arm, platform: linux-aarch64 }
          - { runner: macos-latest, platform: macos-aarch64 }
          - { runner: windows-latest, platform: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      PLATFORM: ${{ matrix.platform }}
      PROGRAM: replay${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Build, try and pack the program
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          cargo +stable build --locked --release
          "target/release/$PROGRAM" tournament --min-win-rate smart=0.99
          mkdir dist
          tar -czf "dist/replay-$PLATFORM.tar.gz" README.md LICENSE-MIT LICENSE-APACHE -C target/release "$PROGRAM"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build and try the wheel
        env:
          RUSTUP_TOOLCHAIN: stable
        run: |
          pip install maturin
          maturin build --release --out dist
          pip install dist/*.whl
          python -c "import replay_runner as rr; print(rr.tournament('chess', games=2))"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.platform }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
