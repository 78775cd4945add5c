name: Test and bundle

on:
  push:
    branches: [main]
    tags: ["*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
        python: ["3.13"]
        resolution: [highest]
        include:
          - { os: ubuntu-24.04, python: "3.11", resolution: lowest-direct }
          - { os: ubuntu-24.04, python: "3.15", resolution: highest }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Install Qt's libraries, a font and software OpenGL
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq libegl1 libgl1 libxkbcommon0 fonts-dejavu-core \
            libegl-mesa0 libgl1-mesa-dri
      - name: Install the dependencies
        # The test tools have no lower bounds, so they are left out of the first step.
        run: |
          python -m pip install uv
          uv pip compile pyproject.toml --extra video --extra cluster --only-binary :all: \
            --resolution ${{ matrix.resolution }} --output-file "$RUNNER_TEMP/versions.txt"
          uv pip install --system --constraints "$RUNNER_TEMP/versions.txt" --editable '.[dev]'
      - run: python -m pytest --numprocesses auto

  # The linters as well, exactly as `make test` runs them.
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: .ci/run

  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15, macos-15-intel]
        container: [""]
        include:
          # A Linux bundle needs the glibc of its builder, and Debian 12's is older than the runner's.
          - { os: ubuntu-24.04, container: "python:3.13-bookworm" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        if: runner.os != 'Linux'
        with:
          python-version: "3.13"
      - name: Install the libraries that the bundle takes from the system
        if: runner.os == 'Linux'
        run: |
          apt-get update -qq
          apt-get install -y -qq libdbus-1-3 libegl1 libgl1 libxcb-cursor0 libxcb-icccm4 \
            libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0
      - run: python -m pip install '.[bundle]'
      - run: python app/bundle
      - name: Pack it, since an artifact loses links and permissions
        if: runner.os != 'Windows'
        run: |
          tar -czf cppn-studio.tar.gz -C .bundle/dist .
      - uses: actions/upload-artifact@v7
        with:
          name: cppn-studio-${{ runner.os }}-${{ runner.arch }}
          path: ${{ runner.os == 'Windows' && '.bundle/dist' || 'cppn-studio.tar.gz' }}
          include-hidden-files: true
          if-no-files-found: error
