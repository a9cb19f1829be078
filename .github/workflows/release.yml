# A tag v<version> builds, smoke-tests and publishes that version. A manual run publishes nothing.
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
  test:
    uses: ./.github/workflows/ci.yml

  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: actions/setup-node@a0853c24544627f65ddf259abe73b1d18a591444 # v5.0.0
        with:
          node-version: 22
      - name: Check that the tag is the version in the source
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(scripts/stone --version)"
      - run: scripts/deno run -A scripts/release.ts
        env:
          STONE_RELEASE_URL: ${{ vars.STONE_RELEASE_URL || format('{0}/{1}/releases/download', github.server_url, github.repository) }}
      - uses: actions/upload-artifact@ea165f8d65b6e75b540449e92b4886f43607fa02 # v4.6.2
        with:
          name: release
          path: dist/release

  smoke:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/download-artifact@634f93cb2916e3fdff6788551b99b062d0335ce0 # v5.0.0
        with:
          name: release
      - if: runner.os != 'Windows'
        run: sh install.sh --url "file://$PWD" --dir bin
      - if: runner.os == 'Windows'
        shell: powershell
        run: ./install.ps1 -Url ([uri]"$PWD").AbsoluteUri -Dir bin
      - name: Run the installed program
        run: |
          export PATH="$PWD/bin:$PATH"
          test "$(stone --version)" = "$(cat latest)"
          stone demo

  publish:
    needs: [test, smoke]
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@634f93cb2916e3fdff6788551b99b062d0335ce0 # v5.0.0
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes "$GITHUB_REF_NAME"/* latest
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
