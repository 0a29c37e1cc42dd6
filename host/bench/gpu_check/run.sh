#!/bin/sh
# Compares a back end, cuda unless another is named, with scalar, and then times it: ./run.sh [BACKEND [SECONDS]]
# It leaves out a salvo that would take it past SECONDS.
set -eu
here=$(dirname "$(readlink -f "$0")")
backend=${1:-cuda}
seconds=${2:-270}
case $seconds in
  0* | *[!0-9]*) echo "run.sh: SECONDS must be a whole number from 1, not '$seconds'" >&2 && exit 2 ;;
esac
started=$(date +%s)
elapsed() { echo $(($(date +%s) - started)); }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM

# The folder has its own C library and loader. Only the GPU's driver comes from the machine.
packed() {
  program=$1
  shift
  "$here/lib/loader" --library-path "$here/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" "$here/bin/$program" "$@"
}

if command -v nvidia-smi >/dev/null; then nvidia-smi -L || true; fi
packed volley_gpu_check "$backend"
echo
packed volley_battle_check "$backend" "$here/scenarios" "$scratch" $((seconds - $(elapsed)))
echo "Passed, in $(elapsed) s"
