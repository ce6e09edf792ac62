# Pushing a tag such as v1.2.0 builds an archive for each system, and publishes them as a release.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: Build for ${{ matrix.target }}
    strategy:
      matrix:
        # Each binary is built on its own system, so that it can be run before it is packed.
        # The Linux image is an old one, because a binary needs the glibc that it was built with.
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-2022, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/dist/undercroft${{ matrix.suffix }}
      # Without this, Windows users would have to install the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo +stable build --locked --profile dist --target "$TARGET"
      - name: Check that the tag is the version in Cargo.toml
        run: diff <("$BINARY" --version) <(echo "undercroft ${GITHUB_REF_NAME#v}")
      - name: Let the bot play
        run: '"$BINARY" simulate --games 10'
      - run: .ci/package "$TARGET" "$BINARY"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/archives/*
          if-no-files-found: error

  publish:
    name: Publish the release
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: archives
          merge-multiple: true
      - run: sha256sum undercroft-* > SHA256SUMS
        working-directory: archives
      - name: Take the notes from the newest section of the changelog
        run: awk '/^## / { sections++; next } sections == 1' CHANGELOG.md > notes.md
      - run: gh release create "$GITHUB_REF_NAME" archives/* --verify-tag --notes-file notes.md
        env:
          GH_TOKEN: ${{ github.token }}
