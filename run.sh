#!/bin/bash
# ./run.sh       installs what is missing, builds build/bin/aivsim and runs the 256-float Add
# ./run.sh test  does the same set-up, then runs every test
set -euo pipefail
cd "$(dirname "$0")"

build_packages=(binutils cmake g++ libcereal-dev libcli11-dev libdw-dev libfmt-dev libssl-dev libsystemc-dev
  libtomlplusplus-dev libutf8proc-dev lld ninja-build nlohmann-json3-dev pkg-config)
test_packages=(catch2 dpkg-dev file gdb git gtkwave libgtest-dev make parallel patch python3-numpy python3-pip
  python3-pytest python3-pytest-xdist)

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2> /dev/null) == installed ]]; }

install_missing() {
  if ! command -v dpkg-query > /dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. aivsim needs your system's equivalents of: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" > /dev/null
}

# The compiler plugin needs the headers of the clang that compiles kernels: the one that AIVSIM_CXX names, or clang++.
clang="clang++"
[[ ${AIVSIM_CXX:-} != *clang* ]] || clang=$AIVSIM_CXX

install_for_build() {
  local version=""
  if command -v "$clang" > /dev/null; then version=-$("$clang" -dumpversion | cut -d. -f1); fi
  install_missing "${build_packages[@]}" "clang$version" "libclang$version-dev" "llvm$version-dev" "$@"
}

# build TESTS TARGET
build() {
  local first_time=()
  [[ -f build/CMakeCache.txt ]] || first_time=(-G Ninja -DCMAKE_BUILD_TYPE=Release)
  cmake -B build "${first_time[@]}" -DAIVSIM_TESTS="$1" -DAIVSIM_WERROR="${AIVSIM_WERROR:-OFF}" \
    -DAIVSIM_CLANG="$(command -v "$clang")" --log-level=WARNING
  cmake --build build --parallel "$(nproc)" --target "$2"
}

case "$*" in
  "")
    install_for_build
    build OFF aivsim_executable
    build/bin/aivsim run examples/add_256.asc
    ;;
  test)
    command -v npm > /dev/null || test_packages+=(nodejs npm)
    # Ubuntu has Chromium and Firefox only as snaps; without them the browser tests are skipped.
    if grep -qx ID=debian /etc/os-release; then test_packages+=(chromium firefox-esr fonts-wqy-microhei); fi
    install_for_build "${test_packages[@]}"
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
    build ON all
    ctest --test-dir build --parallel "$(nproc)" --output-on-failure
    ;;
  *)
    echo "usage: ./run.sh [test]" >&2
    exit 2
    ;;
esac
