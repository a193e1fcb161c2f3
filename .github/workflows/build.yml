name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, because a bundle needs the glibc that built it, or a newer one.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python packaging/run.py build
      - run: python packaging/run.py test
      - uses: actions/upload-artifact@v6
        with:
          name: npuscope-${{ runner.os }}
          path: |
            dist/*.whl
            dist/*.deb
            dist/*.zip
            dist/*.exe
          if-no-files-found: error
