# Builds the default firmware for every chip on each supported ESP-IDF, and attaches an archive of
# each version's images to a release (firmware/README.md).
name: Firmware

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-latest
    container: espressif/idf:v${{ matrix.idf }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        idf: [5.4.4, 5.5.5, 6.0.2]
        chip: [esp32, esp32s2, esp32s3, esp32c2, esp32c3, esp32c5, esp32c6, esp32c61, esp32h2, esp32p4]
        exclude:
          - {idf: 5.4.4, chip: esp32c5}
          - {idf: 5.4.4, chip: esp32c61}
    steps:
      - uses: actions/checkout@v4
      # A job skips the container's entry point, which would load the environment.
      - run: |
          # shellcheck source=/dev/null
          . "$IDF_PATH/export.sh"
          scripts/build-image.sh ${{ matrix.chip }} images
      - uses: actions/upload-artifact@v4
        with:
          name: idf${{ matrix.idf }}-${{ matrix.chip }}
          path: images
          if-no-files-found: error

  attach:
    if: github.event_name == 'release'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    strategy:
      matrix:
        idf: ["5.4", "5.5", "6.0"]
    env:
      ARCHIVE: espbench-firmware-idf${{ matrix.idf }}.tar
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: idf${{ matrix.idf }}.*
          path: images
          merge-multiple: true
      - run: scripts/pack-images.sh images "$ARCHIVE"
      - run: gh release upload "$TAG" "$ARCHIVE" --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
