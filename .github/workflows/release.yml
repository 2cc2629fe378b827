# Builds the binaries for a tag such as v0.2.0, and publishes them as its release.
#
# The workflows of `init --ci github` download livingwiki-OS-ARCH.tar.gz, so that name must stay.
name: Release
on:
  push:
    tags: ["v[0-9]*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  build:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    env:
      AWS_LC_SYS_PREBUILT_NASM: 1 # Windows runners have no assembler for the TLS library.
    steps:
      # The theme and these scripts are compiled in, and must be the same bytes everywhere.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo +stable install --locked --path . --root dist
      - name: Try the binary
        run: |
          test "$(dist/bin/livingwiki --version)" = "livingwiki ${GITHUB_REF_NAME#v}"
          dist/bin/livingwiki init "$RUNNER_TEMP/site"
          dist/bin/livingwiki --root "$RUNNER_TEMP/site" build --strict
      - name: Pack it
        run: tar -czf "livingwiki-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C dist/bin "$(ls dist/bin)"
      - uses: actions/upload-artifact@v7
        with:
          name: livingwiki-${{ matrix.runner }}
          path: livingwiki-*.tar.gz

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum livingwiki-*.tar.gz > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes \
            livingwiki-*.tar.gz SHA256SUMS
