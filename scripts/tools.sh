# Installs what scripts/test needs, each thing only if it is missing: Debian's packages into the system, and conda-forge's
# into the user's cache.

# The same folder as Go's os.UserCacheDir, where package gpu looks for its library.
case $(uname) in
  Darwin) tools=$HOME/Library/Caches/argand/tools ;;
  *) tools=${XDG_CACHE_HOME:-$HOME/.cache}/argand/tools ;;
esac

# need PROGRAM ADVICE
need() {
  command -v "$1" >/dev/null && return
  echo "scripts/test: $1 is not installed; $2" >&2
  return 1
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# from_debian PACKAGE... does nothing on another system, where the tests say what they lack.
from_debian() {
  command -v apt-get >/dev/null || return 0
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *" installed" ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "installing ${missing[*]}"
  [[ -n ${apt_is_current:-} ]] || as_root apt-get update -qq || return
  apt_is_current=1
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# from_conda_forge NAME VERSION installs a package into $tools.
from_conda_forge() {
  compgen -G "$tools/conda-meta/$1-$2.*.json" >/dev/null && return
  local installer verb=create
  [[ -d $tools/conda-meta ]] && verb=install
  installer=$(command -v micromamba || command -v mamba || command -v conda) ||
    { from_debian micromamba 2>/dev/null && installer=$(command -v micromamba); } || {
    echo "scripts/test: with micromamba, mamba or conda on PATH, this script would install $1 $2" >&2
    return 1
  }
  echo "installing $1 $2 into $tools"
  "$installer" "$verb" -y -q -p "$tools" --override-channels -c conda-forge "$1=$2"
}

# A failure is left for the tests to report: the system may have the library already.
set_up_wgpu() {
  from_debian mesa-vulkan-drivers libvulkan1
  [[ -n ${ARGAND_WGPU_LIB:-} ]] || from_conda_forge wgpu-native 27 || true
}

set_up_references() {
  from_debian libmpfr6 libmpc3 sollya g++ python3
}

# This has an environment of its own, which keeps its Python off PATH.
set_up_ml_dtypes() {
  tools=${tools%/*}/ml_dtypes from_conda_forge ml_dtypes 0.5 && export ARGAND_ML_DTYPES_PYTHON=${tools%/*}/ml_dtypes/bin/python
}

# These compile what "argand c" prints, and the manual's examples of it.
set_up_c_compilers() {
  from_debian g++ clang libclang-rt-dev libeigen3-dev libtrilinos-kokkos-dev
  is_long && from_debian hipcc libamdhip64-dev rocm-device-libs
  [[ $(uname) != Linux ]] || command -v nvcc >/dev/null ||
    { tools=${tools%/*}/cuda from_conda_forge cuda-nvcc-impl 13 && PATH=$PATH:${tools%/*}/cuda/bin; }
}

set_up_linter() {
  # The cache holds findings by their absolute paths, before //nolint and the exclusions have had their say. Shared with a
  # checkout that has since moved, it would report them all.
  GOLANGCI_LINT_CACHE=${tools%/*}/lint/$(cksum <<<"$PWD" | cut -d ' ' -f 1)
  export GOLANGCI_LINT_CACHE
  linter=golangci-lint
  [[ $("$linter" version --short 2>/dev/null) == 2.12.* ]] && return
  linter=$tools/bin/golangci-lint
  from_conda_forge golangci-lint 2.12 || need "$linter" "put golangci-lint 2.12 on PATH"
}

set_up_node() {
  node -e 'const [major, minor] = process.versions.node.split("."); process.exit(+(major * 100 + +minor < 2019))' 2>/dev/null && return
  from_conda_forge nodejs 22 && PATH=$tools/bin:$PATH && hash -r
  need node "install Node.js 20.19 or later, with npm"
}

set_up_npm() {
  set_up_node || return
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

set_up_chromium() {
  [[ -n ${ARGAND_CHROMIUM:-} ]] || from_debian chromium
  from_debian fonts-dejavu-core fonts-liberation
  need "${ARGAND_CHROMIUM:-chromium}" "install it, or set ARGAND_CHROMIUM to its path" && set_up_npm
}

set_up_firefox() {
  command -v firefox >/dev/null || from_debian firefox-esr
  from_debian mesa-vulkan-drivers libvulkan1
  PATH=$PATH:$tools/bin
  command -v geckodriver >/dev/null || from_conda_forge geckodriver 0.37
}

# Debian's arm64 libraries are unpacked into $arm64_root, which leaves the system's own list of architectures alone.
set_up_arm64() {
  from_debian qemu-user
  need qemu-aarch64 "install QEMU's user-mode emulation" || return
  arm64_root=$tools/../arm64
  [[ -d $arm64_root ]] && return
  echo "installing libraries for arm64 into $arm64_root"
  (
    work=$(mktemp -d) && cd "$work" && mkdir -p lists/partial || exit
    trap 'rm -rf "$work"' EXIT
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work"
      -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update && "${apt[@]}" download libc6 libgcc-s1 libgmp10 libmpfr6 libmpc3 || exit
    for package in *.deb; do dpkg -x "$package" root || exit; done
    [[ -d root/lib ]] || ln -s usr/lib root/lib
    mkdir -p "$tools" && mv root "$arm64_root"
  )
}
