#!/bin/bash
# The steps of action.yml: `version`, `install` and `run`. Their inputs are in the environment.
set -euo pipefail
shopt -s nullglob

project=$(cd "$(dirname "$0")/.." && pwd)
installed=$RUNNER_TEMP/replay
history=$RUNNER_TEMP/replay-history
export PATH="$installed/bin:$PATH"

# A hash of all that goes into the program.
version() {
    cd "$project"
    find Cargo.toml Cargo.lock build.rs src maps actions scenarios -type f | LC_ALL=C sort |
        git hash-object --stdin-paths | git hash-object --stdin
}

install() {
    if [ ! -x "$installed/bin/replay" ]; then
        rustup toolchain install stable --profile minimal --no-self-update
        cargo +stable install --locked --path "$project" --root "$installed"
    fi
    echo "$installed/bin" >>"$GITHUB_PATH"
}

# Runs a command, shows what it prints in the log and in the job's summary, and keeps the first
# status that is not 0.
status=0
report() {
    local own=0
    "$@" | tee "$RUNNER_TEMP/printed" || own=$?
    { sed 's/^/    /' "$RUNNER_TEMP/printed" && echo; } >>"$GITHUB_STEP_SUMMARY"
    [ "$status" -ne 0 ] || status=$own
}

run() {
    report replay run --junit "$RESULTS/junit.xml" -- "$SCENARIO"
    find "$RESULTS" -name summary.md | LC_ALL=C sort | while read -r summary; do
        { cat "$summary" && echo; } >>"$GITHUB_STEP_SUMMARY"
    done
    if [ -n "${MAX_DROP:-}" ] && [ "$status" -ne 2 ] && [ "$status" -ne 3 ]; then
        local earlier=("$history"/*) kept
        kept=$history/$(printf '%04d' "$((${#earlier[@]} + 1))")-$(date -u +%F)
        mkdir -p "$kept"
        cp "$RESULTS/win_rates.csv" "$RESULTS/summary.md" "$kept"
        report replay history "$history"/* --html "$RESULTS/history.html" --max-drop "$MAX_DROP"
    fi
    exit "$status"
}

case ${1:-} in
version | install | run) "$1" ;;
*) echo "usage: $0 version|install|run" >&2 && exit 2 ;;
esac
