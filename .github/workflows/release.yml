name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo xtask dist --for-release

      - name: Run a case with each package
        run: |
          dist=$PWD/target/dist
          cd "$RUNNER_TEMP"
          echo '{ command: [echo, hello], steps: [expect_text: hello] }' > hello.yaml
          tar -xzf "$dist"/*.tar.gz --strip-components=1
          ./mcp-rig run hello.yaml
          npm install --offline --prefix npm "$dist"/*.tgz
          npm/node_modules/.bin/mcp-rig run hello.yaml
          python -m venv venv
          venv/bin/pip install --no-index "$dist"/*.whl
          venv/bin/mcp-rig run hello.yaml

      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test -f "target/dist/mcp-rig-${GITHUB_REF_NAME#v}.tgz"

      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.os }}
          path: target/dist
          if-no-files-found: error

  # A draft, for a person to publish.
  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
