# A GitHub Actions workflow for a CMake project that keeps its generated tests in tests/generated.
# It expects logicov's Debian package at the address in the repository variable LOGICOV_DEB.
name: logicov
on: [push, pull_request]

jobs:
  # The tests as they are committed, with the assertions that people have added. This needs no logicov.
  committed:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y cmake g++ make libgmock-dev
      - uses: actions/checkout@v4
      - run: cmake -B build
      - run: cmake -S tests/generated -B suite && cmake --build suite && ctest --test-dir suite --output-on-failure --no-tests=error

  generate:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - name: Install logicov
        env:
          LOGICOV_DEB: ${{ vars.LOGICOV_DEB }}
        run: apt-get update && apt-get install -y curl && curl -fLo logicov.deb "$LOGICOV_DEB" && apt-get install -y ./logicov.deb
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: logicov-cache
          key: logicov-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: logicov-${{ matrix.shard }}-
      - run: cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      - run: logicov generate -p build -o shard --shard ${{ matrix.shard }}/4 --earlier tests/generated --cache logicov-cache -j "$(nproc)"
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard/shard.cbor

  merge:
    needs: generate
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install logicov
        env:
          LOGICOV_DEB: ${{ vars.LOGICOV_DEB }}
        run: apt-get update && apt-get install -y curl && curl -fLo logicov.deb "$LOGICOV_DEB" && apt-get install -y ./logicov.deb
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - run: cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      - run: logicov merge shards/* -p build -o tests/generated --fail-on-change --fail-under 90
      - run: cmake -S tests/generated -B suite && cmake --build suite && ctest --test-dir suite --output-on-failure --no-tests=error
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: tests/generated/report.*
