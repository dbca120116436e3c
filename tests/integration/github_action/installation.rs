//! How the action gets the program.

use std::fs;

use super::folders::copy;
use super::stand_in::GitHub;
use super::{STRONG, github, scenario};
use crate::support::{Run, fresh_command, repository, repository_text};

const RELEASE: &str = "server/owner/replay/releases/download/v3.0.0";
const ARCHIVE: &str = "replay-linux-x86_64.tar.gz";

/// Publishes the binary under test, with the checksums that the release workflow writes.
fn publish(github: &GitHub) {
    let workflow = repository_text(".github/workflows/release.yml");
    let mut commands = workflow.lines().filter_map(|line| line.trim().strip_prefix("run: "));
    let checksums = commands.find(|command| command.contains("SHA256SUMS")).unwrap();
    github.files.write(&format!("{RELEASE}/replay.whl"), "");
    let script = format!("tar -czf {RELEASE}/{ARCHIVE} replay && cd {RELEASE} && {checksums}");
    let mut shell = fresh_command("sh");
    shell.args(["-c", &script]).current_dir(github.files.path(""));
    Run::of_command(&mut shell).succeeds();
}

fn use_pinned(github: &mut GitHub, reference: &str) -> Run {
    github.files.write("repository/gate.toml", scenario(STRONG, "results"));
    let mut job = github.next_run();
    job.context.insert("github.action_repository".into(), "owner/replay".into());
    job.context.insert("github.action_ref".into(), reference.into());
    job.use_action(&repository(""), &[("scenario", "gate.toml")])
}

#[test]
#[ignore = "needs bash and curl"]
fn a_releases_tag_gets_its_binary_and_any_other_pin_a_build() {
    for (reference, builds) in [("v3.0.0", 0), ("v3", 1), ("main", 1), ("", 1)] {
        let mut github = github();
        publish(&github);
        use_pinned(&mut github, reference).succeeds().prints("1 passed");
        assert_eq!(github.files.read("builds").lines().count(), builds, "{reference}");
        assert!(github.files.read("temp/path").ends_with("temp/replay/bin\n"));
    }
}

#[test]
#[ignore = "needs bash and curl"]
fn a_download_with_another_checksum_is_neither_run_nor_cached() {
    let mut github = github();
    publish(&github);
    let archive = github.files.path(RELEASE).join(ARCHIVE);
    fs::write(&archive, [fs::read(&archive).unwrap(), vec![0]].concat()).unwrap();
    use_pinned(&mut github, "v3.0.0").exits(3).warns("checksum");
    assert!(!github.files.path("temp/replay").exists());
    assert!(!github.files.path("caches").exists());
}

#[test]
#[ignore = "needs bash and git"]
fn the_program_is_built_again_when_its_source_its_image_or_its_flags_change() {
    let mut github = github();
    let action = github.files.path("checkout/tools/replay");
    for folder in [".github", "maps", "actions", "scenarios"] {
        copy(&repository(folder), &action.join(folder));
    }
    for file in ["action.yml", "Cargo.toml", "Cargo.lock", "askama.toml", "build.rs"] {
        fs::copy(repository(file), action.join(file)).unwrap();
    }
    Run::of_command(fresh_command("git").arg("init").arg(github.files.path("checkout"))).succeeds();
    github.files.write("repository/gate.toml", "game = 'jeson-mor'\ngames = 2");
    let mut builds_after = |source: &str, variable: &str, value: &str| {
        github.files.write("checkout/tools/replay/src/lib.rs", source);
        let mut job = github.next_run();
        job.environment.insert(variable.into(), value.into());
        job.use_action(&action, &[("scenario", "gate.toml")]).succeeds();
        github.files.read("builds").lines().count()
    };
    assert_eq!(builds_after("one", "OTHER", "1"), 1);
    assert_eq!(builds_after("one", "OTHER", "2"), 1);
    assert_eq!(builds_after("two", "OTHER", "2"), 2);
    assert_eq!(builds_after("two", "ImageOS", "ubuntu26"), 3);
    assert_eq!(builds_after("two", "ImageVersion", "20270101.1"), 4);
    assert_eq!(builds_after("two", "RUSTFLAGS", "-C target-cpu=native"), 5);
    assert_eq!(builds_after("two", "RUNNER_ARCH", "ARM64"), 6);
}
