# shellcheck shell=bash
# Finds or installs what the scripts need. Source it; it moves to the repository's root.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit 1

TRUNK_VERSION=0.21.14
ACTIONLINT_VERSION=1.7.7
NODE_VERSION=24
MAC_CHROME="/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
TOOLS="${MENAGERIE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/menagerie}"
CARGO_BIN="${CARGO_HOME:-$HOME/.cargo}/bin"
USER_PATH="$PATH"
export PATH="$TOOLS/bin:$PATH:$CARGO_BIN"
export TRUNK_SKIP_VERSION_CHECK=true
mkdir -p "$TOOLS/bin"

step() { printf '\n==> %s\n' "$*"; }
have() { command -v "$1" >/dev/null 2>&1; }
fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# Whether Debian packages can be installed with no password.
can_install() {
  have apt-get && { [ "$(id -u)" = 0 ] || sudo -n true 2>/dev/null; }
}

apt_get() {
  local sudo=()
  if [ "$(id -u)" != 0 ]; then sudo=(sudo -n); fi
  ${sudo[@]+"${sudo[@]}"} env DEBIAN_FRONTEND=noninteractive apt-get -q "$@"
}

# Installs Debian packages if that needs no password, and otherwise names the command.
install_packages() {
  local what="$1" brew="$2"
  shift 2
  if can_install; then
    step "Installing $what"
    apt_get update
    apt_get install -y --no-install-recommends "$@"
  elif have brew; then
    fail "$what is missing. Get it with: brew install $brew"
  else
    fail "$what is missing. Get it with: sudo apt-get install $* (or your system's equivalent)"
  fi
}

need_rust() {
  have cargo || fail "Rust is missing. Get it from https://rustup.rs"
  have cc || install_packages "A C linker" gcc build-essential
  if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
    have rustup || fail "Rust's wasm32-unknown-unknown target is missing, and there is no rustup to add it"
    step "Adding Rust's WebAssembly target"
    if have timeout; then
      timeout 600 rustup target add wasm32-unknown-unknown
    else
      rustup target add wasm32-unknown-unknown
    fi
  fi
}

# Flags that keep the builder's folders out of a program's panic messages.
remapped_paths() {
  for folder in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do printf -- '--remap-path-prefix=%s=crates ' "$folder"; done
}

need_linters() {
  cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
  cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
  have shellcheck || install_packages ShellCheck shellcheck shellcheck
}

# It comes from conda-forge, or is built with Go if that is at hand. It says whether there is one.
has_actionlint() {
  have actionlint && return
  if have micromamba && micromamba create -y -p "$TOOLS/actionlint" -c conda-forge actionlint; then
    ln -sf "$TOOLS/actionlint/bin/actionlint" "$TOOLS/bin/actionlint"
  elif have go; then
    GOBIN="$TOOLS/bin" go install "github.com/rhysd/actionlint/cmd/actionlint@v$ACTIONLINT_VERSION"
  fi
  have actionlint
}

# Builds a crate's programs into the cache. Unoptimised, since that is minutes faster and they run only briefly.
cargo_tool() {
  local install=(env -u CARGO_TARGET_DIR cargo install "$1" --version "$2" --debug --force --root "$TOOLS")
  export CARGO_PROFILE_DEV_DEBUG=false
  "${install[@]}" --locked || "${install[@]}"
}

need_trunk() {
  have trunk && return
  step "Installing trunk into $TOOLS (once)"
  if have micromamba && micromamba create -y -p "$TOOLS/trunk" -c conda-forge "trunk=$TRUNK_VERSION"; then
    ln -sf "$TOOLS/trunk/bin/trunk" "$TOOLS/bin/trunk"
  else
    cargo_tool trunk "$TRUNK_VERSION"
  fi
}

# The program must be the very version of the library in Cargo.lock.
need_wasm_bindgen() {
  local version
  version="$(sed -n '/^name = "wasm-bindgen"$/{n;s/^version = "\(.*\)"$/\1/p;}' Cargo.lock)"
  if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ] || ! have wasm-bindgen-test-runner; then
    step "Installing wasm-bindgen $version into $TOOLS (once, a few minutes)"
    cargo_tool wasm-bindgen-cli "$version"
  fi
}

# Without micromamba, trunk downloads it. Its version is the one in Trunk.toml.
need_wasm_opt() {
  local version
  version="$(sed -n 's/^wasm_opt = "version_\(.*\)"$/\1/p' Trunk.toml)"
  if have micromamba && ! wasm-opt --version 2>/dev/null | grep -q "version $version"; then
    step "Installing wasm-opt $version into $TOOLS (once)"
    if micromamba create -y -p "$TOOLS/binaryen" -c conda-forge "binaryen=$version"; then
      ln -sf "$TOOLS/binaryen/bin/wasm-opt" "$TOOLS/bin/wasm-opt"
    fi
  fi
}

need_site_tools() {
  need_rust
  need_trunk
  need_wasm_bindgen
  (need_node) || echo "The typefaces and the studio come from npm, so this site will have the system's typefaces and no studio."
  # A plain `trunk serve` must find them too. Nothing that the user has is replaced.
  for tool in trunk wasm-bindgen; do
    if ! PATH="$USER_PATH" have "$tool" && [ ! -e "$CARGO_BIN/$tool" ] && [ -w "$CARGO_BIN" ]; then
      echo "Linking $tool into $CARGO_BIN"
      ln -sf "$TOOLS/bin/$tool" "$CARGO_BIN/$tool"
    fi
  done
}

# Whether a version, such as v20.19.2, is among the `engines` of package.json. They are the ones that ESLint runs on.
is_supported_node() {
  [[ "$1" =~ ^v?([0-9]+)\.([0-9]+) ]] || return 1
  local major="${BASH_REMATCH[1]}" minor="${BASH_REMATCH[2]}"
  ((major >= 24 || (major == 22 && minor >= 13) || (major == 20 && minor >= 19)))
}

has_supported_node() {
  have node && have npm && is_supported_node "$(node --version)"
}

# Debian's package is taken only if it is new enough, and never in place of a Node.js that the user has.
install_node() {
  if have micromamba; then
    step "Installing Node.js $NODE_VERSION into $TOOLS (once)"
    if micromamba create -y -p "$TOOLS/node" -c conda-forge "nodejs=$NODE_VERSION"; then
      ln -sf "$TOOLS"/node/bin/{node,npm,npx} "$TOOLS/bin"
      hash -r
      return
    fi
  fi
  if can_install && { ! have node || is_supported_node "$(node --version)"; }; then
    apt_get update
    if is_supported_node "$(LC_ALL=C apt-cache policy nodejs | sed -n 's/^ *Candidate: //p')"; then
      step "Installing Node.js"
      apt_get install -y --no-install-recommends nodejs npm
    fi
  fi
}

need_node() {
  has_supported_node || install_node
  has_supported_node || fail "Node.js 20.19+, 22.13+ or 24+ is needed, with npm; you have $(node --version 2>/dev/null || echo none).
Get it from https://nodejs.org, or with: brew install node"
  if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
    step "Installing the typefaces and the browser tests' packages"
    npm ci
  fi
}

find_browser() {
  for name in google-chrome chromium chromium-browser "$MAC_CHROME"; do
    command -v "$name" && return
  done
}

# Sets CHROME and CHROMEDRIVER, unless the user has.
need_browser() {
  if [ -z "${CHROME:-$(find_browser)}" ] || ! have "${CHROMEDRIVER:-chromedriver}"; then
    # Homebrew has disabled its casks of Chromium and the driver, which are not signed.
    install_packages "Chrome with its driver" "--cask google-chrome
Then run: npx @puppeteer/browsers install chromedriver@stable
and set CHROMEDRIVER to the path that it prints." chromium chromium-driver fonts-dejavu-core
  fi
  CHROME="${CHROME:-$(find_browser)}"
  CHROMEDRIVER="${CHROMEDRIVER:-$(command -v chromedriver)}"
  export CHROME CHROMEDRIVER
}
