# Running the scenarios, and what follows for each result folder: its summary, its history and its upload.
# shellcheck shell=bash

results=${RESULTS:-results}
folder_list=$RUNNER_TEMP/replay-folders
upload=$RUNNER_TEMP/replay-upload
status=0
histories=0

# `replay run` would take a built-in sample in place of a missing file, and might pass.
check_scenario() {
    [[ -n ${SCENARIO:-} && (-e $SCENARIO || -e scenarios/$SCENARIO) ]] ||
        fail 2 "there is no scenario '${SCENARIO:-}'; its path starts at the root of the repository"
}

run() {
    check_scenario
    : >"$folder_list"
    report replay run "--junit=$results/junit.xml" "--folder-list=$folder_list" -- "$SCENARIO"
    for_each_folder conclude
    if [[ -n ${MAX_DROP:-} && $histories -eq 0 && $status -ne 2 && $status -ne 3 ]]; then
        echo "::error::max-drop has nothing to compare: it needs a whole tournament with an 'out'" >&2
        note_status 2
    fi
    rm -rf "$upload"
    copy_for_upload "$results" "$upload"
    for_each_folder add_to_upload
    set_output status "$status"
    exit "$status"
}

# Runs a command, and shows what it prints in the log and in the job's summary.
report() {
    local own=0
    "$@" </dev/null | tee "$RUNNER_TEMP/replay-printed" || own=$?
    { sed 's/^/    /' "$RUNNER_TEMP/replay-printed" && echo; } >>"$GITHUB_STEP_SUMMARY"
    note_status "$own"
}

# Keeps the worse status. As in `replay run`, an error outranks a failure, and that an undecided gate.
note_status() {
    case $status-$1 in
    *-0 | 1-4) ;;
    0-* | 4-* | 1-*) status=$1 ;;
    esac
}

# Calls a function with the state, the scenario's name and the path of each result folder.
for_each_folder() {
    local state name folder
    while IFS= read -r -d '' state && IFS= read -r -d '' name && IFS= read -r -d '' folder; do
        "$1" "$state" "$name" "$folder"
    done <"$folder_list"
}

conclude() {
    local state=$1 name=$2 folder=$3 kept
    # A shard finishes without win rates.
    [[ $state == finished && -f $folder/win_rates.csv ]] || return 0
    { cat -- "$folder/summary.md" && echo; } >>"$GITHUB_STEP_SUMMARY"
    [ -n "${MAX_DROP:-}" ] || return 0
    kept=$(history_of "$name")
    # A single history was that of the `results` folder, or of the only scenario.
    if [[ $folder -ef $results || $name == "$SCENARIO" ]]; then
        adopt_single_history "$kept"
    fi
    add_entry "$kept" "$folder"
    histories=$((histories + 1))
    report show_history "$name" "$kept"/* "--html=$folder/history.html" "--max-drop=$MAX_DROP"
}

show_history() {
    echo "History of $1"
    replay history "${@:2}"
}

# A folder outside `results` keeps its path from the root of the repository.
add_to_upload() {
    local folder
    [ -d "$3" ] || return 0
    folder=$(whole_path "$3")/
    if [[ ! -d $results || $folder != "$(whole_path "$results")"/* ]]; then
        copy_for_upload "$folder" "$upload/${folder#"$(whole_path .)"/}"
    fi
}

whole_path() (
    CDPATH='' cd -- "$1" && pwd -P
)

# copy_for_upload FROM TO. Hidden files may hold secrets, so only the bots' checksums go along.
copy_for_upload() {
    [ -d "$1" ] || return 0
    mkdir -p "$2"
    (
        CDPATH='' cd -- "$1" &&
            find . -name '.?*' ! -name .replay-bots.json -prune -o -type f -print0 | tar --null -T - -cf -
    ) | (cd "$2" && tar -xf -)
}
