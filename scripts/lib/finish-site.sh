#!/usr/bin/env bash
# Trunk runs this after a build. It readies the workers, the typefaces and the studio, and for a release it minifies the script and adds the service worker.
set -euo pipefail
TYPEFACES="$PWD/node_modules/@fontsource"
BUNDLER="$PWD/node_modules/.bin/rolldown"
STUDIO_BUNDLER="$PWD/scripts/lib/bundle-studio.mjs"
ORDERER="$PWD/scripts/lib/order-functions.mjs"
SHORTENER="$PWD/scripts/lib/shorten-imports.mjs"
has_bundler() { [ -x "$BUNDLER" ] && command -v node >/dev/null; }
cd "$TRUNK_STAGING_DIR"

# Puts an attribute on the page's root element.
set_on_root() {
  local page
  page="$(sed "1,/<html /s/<html /<html $1=\"$2\" /" index.html)"
  printf '%s\n' "$page" >index.html
}

# Trunk leaves a worker's files without a hash in their names, so a cache could pair an old worker with a new page.
for worker in tools decoder; do
  built="menagerie-$worker"
  stamped="$built-$(printf '%016x' "$(cat "$built.js" "${built}_bg.wasm" | cksum | cut -d' ' -f1)")"
  mv "${built}_bg.wasm" "${stamped}_bg.wasm"
  mv "$built.js" "$stamped.js"
  printf '\nwasm_bindgen({ module_or_path: "%s" }).catch(reportError);\n' "${stamped}_bg.wasm" >>"$stamped.js"
  set_on_root "data-$worker" "$stamped.js"
done

# The mesher is the page's own program. The page sends it, ready compiled, as the first message.
program="$(echo menagerie-site-*.js)"
mesher="${program/site/mesher}"
printf 'import init from "./%s";\nonmessage = ({ data }) => init({ module_or_path: data }).catch(reportError);\n' "$program" >"$mesher"
set_on_root data-mesher "$mesher"

# The typefaces are npm packages. A site that is built without them uses the system's.
if [ -d "$TYPEFACES" ]; then
  mkdir -p fonts
  cp "$TYPEFACES"/grenze/files/grenze-latin-600-normal.woff2 "$TYPEFACES"/fira-sans-condensed/files/fira-sans-condensed-latin-{400,600}-normal.woff2 fonts
  cat "$TYPEFACES"/{grenze,fira-sans-condensed}/LICENSE >fonts/LICENSE.txt
fi

if has_bundler; then
  studio="$(node "$STUDIO_BUNDLER" . "$(echo menagerie-tools-*.js)")"
  set_on_root data-studio "$studio"
fi

[ "$TRUNK_PROFILE" = release ] || exit 0
if has_bundler; then
  "$BUNDLER" "./$program" --minify --file "$program"
  if command -v wasm-opt >/dev/null; then
    node "$SHORTENER" "$program" "${program%.js}_bg.wasm"
    node "$ORDERER" "${program%.js}_bg.wasm"
  fi
fi

# The service worker keeps this build's files for use with no network.
set_on_root data-offline offline.js
files="$(find . -type f ! -name index.html | sed 's|^\./||' | LC_ALL=C sort)"
build="$(printf '%s\nindex.html\n' "$files" | xargs cat | cksum | cut -d' ' -f1)"
{
  echo "const BUILD = \"$build\";"
  # The page is kept under its folder's address, since some hosts redirect index.html there.
  echo 'const FILES = ["",'
  printf '%s\n' "$files" | sed 's/.*/  "&",/'
  echo '];'
  cat "$TRUNK_SOURCE_DIR/offline.js"
} >offline.js
