name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - run: .ci/run

  # Libraries come from the pinned downloads. These runners have no usable OpenGL 3.3, so the examples
  # are built but their pictures are not tested.
  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: '3.12'
      - run: pip install glad2==2.0.8
      - run: cmake -S . -B build -DWICK_TEST_BUILDS=ON -DWICK_IMGUI=OFF
      - run: cmake --build build --config Release --parallel 3
      - run: >-
          ctest --test-dir build --build-config Release --parallel 3 --output-on-failure --no-tests=error
          --tests-regex '^(unit|io|import|editing|game|property|stress|compat|bits|layers|compile_error|packaging)'
