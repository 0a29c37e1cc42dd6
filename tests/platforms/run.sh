#!/usr/bin/env bash
# Builds the library for other platforms, and compares their battles with this machine's. `./dev platforms` runs it.
#   run.sh NATIVE_PROGRAMS_FOLDER [--release] [PLATFORM-shared | PLATFORM-static | all]...
# shellcheck disable=SC2317  # `start` calls functions by name.
set -euo pipefail

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=${here%/tests/platforms}
work=$root/build-platforms
native=$1
shift
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
scenarios=("$root"/scenarios/*.toml "$root"/scenarios/studies/*.toml "$root"/examples/*.toml)
every_build=({windows-x86_64,linux-arm64}-{shared,static})

optimisation=(-DCMAKE_BUILD_TYPE=Quick -DCMAKE_PROJECT_volley_INCLUDE="$here/quick.cmake")
if [[ ${1:-} == --release ]]; then
  optimisation=(-DCMAKE_BUILD_TYPE=Release -UCMAKE_PROJECT_volley_INCLUDE)
  shift
fi

builds=("$@")
(($# > 0)) || builds=(windows-x86_64-shared linux-arm64-static)
[[ ${builds[*]} != all ]] || builds=("${every_build[@]}")
for build in "${builds[@]}"; do
  if [[ " ${every_build[*]} " != *" $build "* ]]; then
    echo "There is no build named '$build'. The builds are: ${every_build[*]}" >&2
    exit 2
  fi
done

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { echo "$output" >&2 && return 1; }
}

# Unpacks Debian's sources of the compiled dependencies. apt works from lists of its own here, so the system's
# settings are left alone.
fetch_sources() {
  local sources=$work/sources package
  [[ ! -e $sources/complete ]] || return 0
  rm -rf "$sources"
  mkdir -p "$sources/apt/lists/partial"
  # shellcheck disable=SC2016  # apt fills these in.
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Component: main' \
    "Codename: $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" | sort -u >"$sources/apt/sources.list"
  local apt=(apt-get -q -o "Dir::Etc::SourceList=$sources/apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$sources/apt/lists" -o "Dir::Cache=$sources/apt")
  quietly "${apt[@]}" update
  quietly env -C "$sources" "${apt[@]}" source --only-source fmtlib highway libpng1.6 zlib
  for package in fmtlib highway libpng1.6 zlib; do mv "$sources/$package"-*/ "$sources/$package"; done
  touch "$sources/complete"
}

# cross_build PLATFORM SOURCE FOLDER [OPTION...]
cross_build() {
  local platform=$1 source=$2 folder=$3
  shift 3
  quietly cmake -S "$source" -B "$folder" -G Ninja --toolchain "$root/cmake/toolchains/$platform.cmake" "$@"
  quietly cmake --build "$folder" --parallel "$jobs"
}

# The programs are built as a game would be, against an installed copy.
make_build() {
  local build=$1 platform=${1%-*} static=OFF
  local dependencies=$work/$platform/prefix prefix=$work/$build/prefix
  [[ $build != *-static ]] || static=ON
  echo "Building $build"
  cross_build "$platform" "$here/dependencies" "$work/$platform/build" -DSOURCES="$work/sources"
  quietly cmake --install "$work/$platform/build" --prefix "$dependencies"
  cross_build "$platform" "$root" "$work/$build/library" -DVOLLEY_PROGRAM=OFF -DVOLLEY_STATIC=$static "${optimisation[@]}" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_FIND_ROOT_PATH="$dependencies" \
    -DCMAKE_PREFIX_PATH="$dependencies" -DEigen3_DIR=/usr/share/eigen3/cmake
  quietly cmake --install "$work/$build/library" --prefix "$prefix"
  cross_build "$platform" "$here" "$work/$build/programs" -DCMAKE_FIND_ROOT_PATH="$prefix;$dependencies" \
    -DCMAKE_PREFIX_PATH="$prefix;$dependencies"
}

# on BUILD PROGRAM [ARGS] runs one of the programs, and prints its output with Unix line ends.
on() {
  local build=$1 program=$2
  shift 2
  case $build in
    native) "$native/$program" "$@" ;;
    linux-arm64-*) qemu-aarch64 -L /usr/aarch64-linux-gnu "$work/$build/programs/$program" "$@" ;;
    windows-*)
      WINEPATH="$work/$build/prefix/bin;$mingw_runtime" "$wine/wine64" "$work/$build/programs/$program.exe" "$@" |
        tr -d '\r'
      ;;
  esac
}

# Wine keeps a Windows folder of its own here, and its server is stopped at the end.
start_wine() {
  wine=/usr/lib/wine
  export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=' LC_ALL=C.UTF-8
  unset DISPLAY WAYLAND_DISPLAY
  local library
  mingw_runtime=
  for library in libstdc++-6.dll libwinpthread-1.dll; do
    mingw_runtime+="$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name=$library)");"
  done
  trap '"$wine/wineserver" --kill || true' EXIT
}

fight() {
  local results=$work/results/$1
  mkdir -p "$results"
  on "$1" platform_battles fight "$results" "${scenarios[@]}" >"$results/fought"
  on "$1" platform_plugin "$root/examples/raid.toml" >"$results/plugin"
}

# resume BUILD OTHER finishes the battles that OTHER saved.
resume() { on "$1" platform_battles resume "$work/results/$2"/*.vsave | sort >"$work/results/$1/resumed-$2"; }

# Runs a command beside the others, as soon as a core is free. finish waits for all, and fails if any did.
running=0
failed=0
start() {
  if ((running >= jobs)); then finish_one; fi
  "$@" &
  running=$((running + 1))
}
finish_one() {
  wait -n || failed=1
  running=$((running - 1))
}
finish() {
  while ((running > 0)); do finish_one; done
  return $failed
}

# The C functions that the header declares, and those that a DLL exports. One without VOLLEY_API would be left out.
declared() {
  grep -vE '^(static inline|typedef)' "$root/host/include/volley/volley.h" | sed 's|//.*||' | grep -oP '\bvolley_\w+(?=\()' | sort -u
}
exported() {
  x86_64-w64-mingw32-objdump -p "$work/$1/prefix/bin/libvolley.dll" | grep -oP '^\s+\[ *\d+\] \Kvolley_\w+$' | sort
}

# expect_same CLAIM EXPECTED_FILE FILE
expect_same() {
  if [[ -s $2 ]] && diff "$2" "$3"; then echo "ok      $1"; else echo "FAILED  $1" && failed=1; fi
}

fetch_sources
for build in "${builds[@]}"; do make_build "$build"; done
[[ ${builds[*]} != *windows* ]] || start_wine

echo "Fighting ${#scenarios[@]} scenarios, after $SECONDS s"
rm -rf "$work/results"
for build in "${builds[@]}" native; do start fight "$build"; done
finish
echo "Resuming their saves, after $SECONDS s"
for build in "${builds[@]}" native; do
  for other in "${builds[@]}" native; do [[ $build == "$other" ]] || start resume "$build" "$other"; done
done
finish

cd "$work/results"
grep ' end ' native/fought | sort | tee ends
for build in "${builds[@]}"; do
  expect_same "$build has the same hashes as native" native/fought "$build/fought"
  expect_same "$build runs the C example alike" native/plugin "$build/plugin"
  if [[ $build == windows-*-shared ]]; then
    declared >functions
    expect_same "$build exports the whole C API" functions <(exported "$build")
  fi
done
for resumed in */resumed-*; do
  expect_same "${resumed%/*} finishes the saves of ${resumed#*/resumed-}" ends "$resumed"
done
exit $failed
