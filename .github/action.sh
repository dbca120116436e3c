#!/bin/bash
# The steps of action.yml: `prepare`, `install` and `run`. Their inputs are in the environment.
# `version` prints the part of the program's cache key that `prepare` works out.
# It must also run under bash 3.2, which is what macOS has.
set -Eeuo pipefail
shopt -s nullglob
# Status 1 is a failed gate's, so no failure of the script itself may end with it.
trap 'exit 3' ERR

project=$(cd "$(dirname "$0")/.." && pwd)

# fail STATUS MESSAGE
fail() {
    echo "::error::$2" >&2
    exit "$1"
}

# The SHA-256 of standard input.
digest() {
    if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# set_output NAME VALUE, where the value may have several lines.
set_output() {
    printf '%s<<END-OF-VALUE\n%s\nEND-OF-VALUE\n' "$1" "$2" >>"${GITHUB_OUTPUT:-/dev/null}"
}

# Prints nothing the first time that a job asks with this text, and then `-2`, `-3` and so on.
repeat_suffix() {
    local tally uses
    tally=$RUNNER_TEMP/replay-uses/$(echo "$1" | digest)
    mkdir -p "$(dirname "$tally")"
    echo >>"$tally"
    uses=$(($(wc -l <"$tally")))
    [ "$uses" -eq 1 ] || echo "-$uses"
}

# shellcheck source=.github/action/program.sh
source "$project/.github/action/program.sh"
# shellcheck source=.github/action/history.sh
source "$project/.github/action/history.sh"
# shellcheck source=.github/action/scenarios.sh
source "$project/.github/action/scenarios.sh"

# Names the caches and the upload, and removes what an earlier use in this job has left.
prepare() {
    check_scenario
    rm -rf "$installed" "$history" "$upload"
    local program_key suffix
    program_key=$(version)
    suffix=$(repeat_suffix "artifact $ARTIFACT")
    set_output program-key "replay-$program_key"
    set_output artifact "$ARTIFACT$suffix"
    name_history_caches "$suffix"
}

case ${1:-} in
prepare | version | install | run) "$1" ;;
*) fail 2 "usage: $0 prepare|version|install|run" ;;
esac
