# The cached history: a folder for each scenario, and in it an entry such as 0007-2027-01-31 for each run.
# shellcheck shell=bash

# A cache is found only under the path from which it was saved, so this can never change.
history=$RUNNER_TEMP/replay-history

# name_history_caches SUFFIX, where that tells this use's upload from others of the same name.
name_history_caches() {
    local use prefix
    use="$ARTIFACT $SCENARIO"
    prefix=replay-runs-$(echo "$use" | digest | cut -c 1-16)$(repeat_suffix "history $use")/
    set_output history-key "$prefix$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT"
    if [ -z "$1" ]; then
        # The action once kept a single history for each upload, under this name.
        prefix+=$'\n'replay-history-$ARTIFACT/
    fi
    set_output earlier-history-keys "$prefix"
}

# The folder of the scenario with this name.
history_of() {
    echo "$history/scenario-$(echo "$1" | digest | cut -c 1-16)"
}

# adopt_single_history FOLDER: moves there the entries from the time of a single history.
adopt_single_history() {
    local entry
    for entry in "$history"/[0-9]*; do
        if [ -s "$entry/win_rates.csv" ]; then
            mkdir -p "$1"
            mv "$entry" "$1"
        else
            rm -rf "$entry"
        fi
    done
}

# add_entry FOLDER RESULT_FOLDER. The entry is made elsewhere and moved in whole.
add_entry() {
    local draft=$RUNNER_TEMP/replay-entry entry number=0
    rm -rf "$draft"
    mkdir -p "$draft"
    cp -- "$2/win_rates.csv" "$2/run.json" "$draft"
    for entry in "$1"/*; do
        entry=${entry##*/}
        number=$((10#${entry%%-*} > number ? 10#${entry%%-*} : number))
    done
    mkdir -p "$1"
    mv "$draft" "$1/$(printf '%04d' "$((number + 1))")-$(date -u +%F)"
}
