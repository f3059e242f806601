#!/usr/bin/env bash
# Runs a game in a virtual screen, gives it input, and waits for its window's title to fit a pattern. Run it under xvfb-run.
# Arguments: a picture to write, the pattern, xdotool's commands as one word, and the game's command.
set -euo pipefail
picture="$1" pattern="$2"
read -ra input <<<"$3"
shift 3

"$@" &
game=$!
trap 'kill "$game"' EXIT
window="$(timeout 120 xdotool search --sync --name 'Wave 1')"
xdotool windowfocus "$window" "${input[@]}"
timeout 240 xdotool search --sync --name "$pattern" >/dev/null
sleep 6
import -window "$window" "$picture"
# An empty picture has only a few colours.
[ "$(identify -format %k "$picture")" -gt 1000 ]
