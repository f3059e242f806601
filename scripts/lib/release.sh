# shellcheck shell=bash
# Builds the released commit in the cache, so that a benchmark can time it beside this one. Source it after tools.sh.

RELEASE_COMMIT=1a4c787
RELEASE="$TOOLS/release-$RELEASE_COMMIT"

need_release_source() {
  [ -f "$RELEASE/Cargo.toml" ] && return
  mkdir -p "$RELEASE"
  git archive "$RELEASE_COMMIT" | tar -x -C "$RELEASE"
}

# Sets MENAGERIE_BASELINE to the folder of the release's site, unless it names another build already.
need_release_site() {
  [ -n "${MENAGERIE_BASELINE:-}" ] && return
  need_release_source
  [ -f "$RELEASE/dist/index.html" ] || env -u CARGO_TARGET_DIR "$RELEASE/scripts/build"
  export MENAGERIE_BASELINE="$RELEASE/dist"
}

# Runs this commit's benchmark of two armies on the release's arena. The arguments are the numbers of actors.
time_armies_of_release() {
  need_release_source
  mkdir -p "$RELEASE/crates/monster-runtime/examples"
  cp crates/monster-runtime/benches/armies.rs "$RELEASE/crates/monster-runtime/examples/"
  (cd "$RELEASE" && env -u CARGO_TARGET_DIR cargo run --quiet --locked --release -p monster-runtime --example armies -- "$@")
}
