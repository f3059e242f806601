#!/usr/bin/env bash
# Trunk runs this after a build. It gives a release its service worker, with the list of that build's files.
set -euo pipefail
[ "$TRUNK_PROFILE" = release ] || exit 0
cd "$TRUNK_STAGING_DIR"

page="$(sed '1,/<html /s/<html /<html data-offline="offline.js" /' index.html)"
printf '%s\n' "$page" >index.html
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
