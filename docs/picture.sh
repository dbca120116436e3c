#!/bin/sh
# Makes docs/picture.png: one moment of each game, with its legend, as the web player draws it.
# It needs Chromium and ImageMagick. REPLAY names a built binary; by default cargo builds one.
set -eu

cd "$(dirname "$0")/.."
[ -n "${REPLAY:-}" ] || cargo build --quiet
replay="${REPLAY:-target/debug/replay}"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

# board STEP GAME [ARGUMENT]... prints the player of that game, opened at that step or at the `end`.
board() {
  step="$1"
  shift
  "$replay" play "$@" --record "$work/game.jsonl" </dev/null >/dev/null
  [ "$step" != end ] || step="$("$replay" verify "$work/game.jsonl" --format json | sed 's/.*"actions":\([0-9]*\).*/\1/')"
  "$replay" watch "$work/game.jsonl" --step "$step" --html "$work/game.html"
  sed -n '/^<main>/p' "$work/game.html"
}

{
  board 12 sokoban --white smart
  board 22 jeson-mor 7 30 3 2 --white random --black random
  board end chess --white smart --black random
  board 60 pacman --white random
  board end ysyl --white random --black random
} >"$work/boards.html"

# The style and the script are those of the last game's page.
{
  sed '/^<main>/,$d' "$work/game.html"
  cat "$work/boards.html" - <<'PAGE'
<style>
body.replay-page { padding: 0; display: flex; justify-content: space-between; background: none; }
:root { color-scheme: light; }
.replay-page .replay-player { --stage-height: 168px; --quiet: #808080; display: flex; flex-direction: column; width: 172px; margin: 0; color: #808080; }
.replay-player .stage { order: -1; }
.replay-player .board { position: static; height: 168px; }
.replay-player > div { margin-bottom: 4px; }
.replay-player .heading { font-size: 14px; }
.replay-player .state { height: 34px; }
.replay-player .verdict.reached { margin: 0; padding: 0; border: 0; color: inherit; font-size: 12px; font-weight: 650; }
.replay-player .guide::details-content { content-visibility: visible; }
.replay-player .key li { gap: 6px; margin-bottom: 3px; font-size: 11px; line-height: 1.15; }
.replay-player .key svg { width: 18px; height: 18px; }
.replay-player > :not(.about, .stage, .state, .guide),
.replay-player :is(small, .players, .status, .verdict:not(.reached), summary, .rule) { display: none !important; }
</style>
PAGE
  sed '1,/^<main>/d' "$work/game.html"
} >"$work/picture.html"

# Chromium will not run as root with its sandbox on.
[ "$(id -u)" != 0 ] || set -- --no-sandbox
chromium "$@" --headless --disable-gpu --disable-background-networking --user-data-dir="$work/profile" \
  --hide-scrollbars --default-background-color=00000000 --force-device-scale-factor=2 \
  --window-size=920,720 --screenshot="$work/picture.png" "file://$work/picture.html" 2>/dev/null
convert "$work/picture.png" -trim +repage +dither -colors 255 -strip docs/picture.png
