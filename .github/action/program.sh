# Getting the program: from the cache, from a release, or from its source.
# shellcheck shell=bash disable=SC2154 # action.sh sets `project`.

installed=$RUNNER_TEMP/replay
export PATH="$installed/bin:$PATH"

# A hash of all that goes into the program.
version() {
    { describe_sources && describe_machine && describe_flags; } | digest | cut -c 1-40
}

describe_sources() (
    cd "$project" || exit
    find Cargo.toml Cargo.lock askama.toml build.rs src maps actions scenarios -type f |
        LC_ALL=C sort | tr '\n' '\0' | xargs -0 cksum
)

# A container, or a runner of one's own, has no image's name, but it has a system and a C library.
describe_machine() {
    echo "${RUNNER_OS:-} ${RUNNER_ARCH:-} ${ImageOS:-} ${ImageVersion:-}"
    cat /etc/os-release 2>/dev/null || true
    getconf GNU_LIBC_VERSION 2>/dev/null || true
}

describe_flags() {
    local flags
    flags=$(env | grep -E '^([A-Z0-9_]*RUSTFLAGS|CARGO_PROFILE_[A-Z_]*)=' | LC_ALL=C sort || true)
    echo "$flags"
    # Runners of one image have different processors.
    if [[ $flags == *target-cpu=native* ]]; then
        grep -m 1 -E '^(flags|Features)' /proc/cpuinfo 2>/dev/null || true
    fi
}

install() {
    has_program || fetch_release
    has_program || build
    echo "$installed/bin" >>"$GITHUB_PATH"
}

has_program() {
    "$installed/bin/replay" --version >/dev/null 2>&1
}

# As .ci/release names it.
platform() {
    case ${RUNNER_OS:-}-${RUNNER_ARCH:-} in
    Linux-X64) echo linux-x86_64 ;;
    Linux-ARM64) echo linux-aarch64 ;;
    macOS-ARM64) echo macos-aarch64 ;;
    Windows-X64) echo windows-x86_64 ;;
    esac
}

# Unpacks the binary of the release to whose tag the action is pinned, if there is one.
fetch_release() {
    local release archive downloads=$RUNNER_TEMP/replay-downloads name
    [[ ${ACTION_REF:-} == v* && -n $(platform) ]] || return 0
    release=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF
    archive=replay-$(platform).tar.gz
    mkdir -p "$downloads"
    for name in SHA256SUMS "$archive"; do
        if ! curl --fail --silent --location --retry 3 --output "$downloads/$name" "$release/$name"; then
            echo "::notice::$release has no $name, so replay is built from its source"
            return 0
        fi
    done
    grep --quiet --line-regexp --fixed-strings "$(digest <"$downloads/$archive")  $archive" \
        "$downloads/SHA256SUMS" || fail 3 "$release/$archive does not have the checksum in SHA256SUMS"
    mkdir -p "$installed/bin"
    (cd "$installed/bin" && tar -xzf - <"$downloads/$archive")
}

build() {
    rm -rf "$installed"
    rustup toolchain install stable --profile minimal --no-self-update
    cargo +stable install --locked --path "$project" --root "$installed"
}
