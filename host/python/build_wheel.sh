#!/usr/bin/env bash
# Leaves BUILD_DIR/dist/volley-*.whl. BUILD_DIR is a configured build of Volley. Nothing is downloaded.
set -euo pipefail

if (($# != 1)) || [[ ! -f $1/CMakeCache.txt ]]; then
  echo "usage: $0 BUILD_DIR, where CMake has configured Volley" >&2
  exit 2
fi
build=$1

{
  grep -qx 'VOLLEY_PYTHON:BOOL=ON' "$build/CMakeCache.txt" || cmake -DVOLLEY_PYTHON=ON "$build" || {
    # Left on, the option would fail every later build in this folder.
    cmake -DVOLLEY_PYTHON=OFF "$build"
    exit 1
  }
  compgen -G "$build/dist/volley-*.whl" >/dev/null || rm -f "$build/python/wheel.stamp"
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target volley_wheel
} >&2
ls "$build"/dist/volley-*.whl
