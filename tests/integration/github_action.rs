//! The GitHub action and the manual's workflow, run step by step on a stand-in for GitHub.

mod folders;
mod installation;
mod stand_in;
mod steps;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use self::folders::{copy, names_in};
use self::stand_in::{GitHub, Job};
use crate::support::{REPLAY, Run, Sandbox, assert_mentions, repository, repository_text};

const STRONG: &str = "smart";
const WEAK: &str = "random";

/// GitHub, on whose runners a build only notes that it was asked for and gives the binary under
/// test.
fn github() -> GitHub {
    let github = GitHub::new();
    let builds = github.files.path("builds");
    github.files.write("builds", "");
    write_script(&github.files, "replay", &format!("exec '{REPLAY}' \"$@\""));
    write_script(&github.files, "tools/rustup", "");
    let install = format!(
        "echo >>'{}'\nfor root; do :; done\nmkdir -p \"$root/bin\"\ncp '{}' \"$root/bin\"",
        builds.display(),
        github.files.path("replay").display()
    );
    write_script(&github.files, "tools/cargo", &install);
    github
}

fn write_script(files: &Sandbox, name: &str, script: &str) {
    files.write(name, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(files.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// A scenario in which the player `mine` is of this `kind`.
fn scenario(kind: &str, out: &str) -> String {
    format!(
        "game = 'jeson-mor'\nplayers = ['mine={kind}', 'random']\ngames = 200\nseed = 'random'\n\
         set = {{ size = 9 }}\nout = '{out}'\n"
    )
}

fn gate(job: &mut Job, scenario: &str) -> Run {
    job.use_action(&repository(""), &[("scenario", scenario), ("max-drop", "0.05")])
}

/// How many entries each scenario's history has after the latest use, the shortest first.
fn history_lengths(github: &GitHub) -> Vec<usize> {
    let history = github.files.path("temp/replay-history");
    let mut lengths = Vec::new();
    for scenario in names_in(&history) {
        let entries = names_in(&history.join(&scenario));
        for entry in &entries {
            assert!(history.join(&scenario).join(entry).join("win_rates.csv").exists(), "{entry}");
        }
        lengths.push(entries.len());
    }
    lengths.sort();
    lengths
}

#[test]
#[ignore = "needs bash"]
fn a_folder_of_scenarios_keeps_a_history_each_through_a_failed_night() {
    let mut github = github();
    let second = "repository/gates/it's b.toml";
    github.files.write("repository/gates/a.toml", scenario(STRONG, "../results/a"));
    github.files.write(second, scenario(WEAK, "out of b"));
    gate(&mut github.next_run(), "gates").succeeds();
    gate(&mut github.next_run(), "gates").succeeds();
    assert_eq!(history_lengths(&github), [2, 2]);

    github.files.write(second, scenario("cmd:./missing", "out of b"));
    gate(&mut github.next_run(), "gates").exits(3);
    assert_eq!(history_lengths(&github), [2, 3]);
    assert_mentions(&github.files.read("uploads/replay-results/junit.xml"), "<error");

    github.files.write(second, scenario(WEAK, "out of b"));
    gate(&mut github.next_run(), "gates").succeeds();
    assert_eq!(history_lengths(&github), [3, 4]);
    assert_mentions(&github.files.read("uploads/replay-results/a/history.html"), "4 runs");
    let elsewhere = github.files.read("uploads/replay-results/gates/out of b/history.html");
    assert_mentions(&elsewhere, "3 runs");
    assert_eq!(github.files.read("summary").matches("## Tournament").count(), 2);

    github.files.write("repository/gates/a.toml", scenario(WEAK, "../results/a"));
    let mut job = github.next_run();
    gate(&mut job, "gates").exits(1).prints("failed … max-drop");
    assert_eq!(job.context["steps.run.outputs.status"], "1");
    assert_eq!(github.files.read("builds").lines().count(), 1);
}

#[test]
#[ignore = "needs bash"]
fn a_game_that_is_another_program_is_gated_and_followed() {
    let mut github = github();
    for file in ["sums.sh", "pick.sh"] {
        github.files.write(
            &format!("repository/gates/{file}"),
            repository_text(&format!("tests/data/referees/{file}")),
        );
    }
    for (pick, status) in [(3, 0), (3, 0), (1, 1)] {
        github.files.write("repository/gates/bot.sh", format!("exec sh gates/pick.sh {pick}"));
        let scenario = "game = 'rules:sh sums.sh turns'\nplayers = ['mine=cmd:sh bot.sh', 'random']\n\
                        games = 100\nset = { rounds = 20 }\nout = 'results'";
        github.files.write("repository/gates/gate.toml", scenario);
        gate(&mut github.next_run(), "gates/gate.toml").exits(status);
    }
    assert_eq!(history_lengths(&github), [3]);
}

#[test]
#[ignore = "needs bash"]
fn a_night_with_nothing_to_compare_is_undecided_and_begins_the_next_comparison() {
    let mut github = github();
    let first = scenario(STRONG, "results");
    github.files.write("repository/gate.toml", &first);
    gate(&mut github.next_run(), "gate.toml").succeeds();
    github.files.write("repository/gate.toml", first.replace("size = 9", "size = 11"));
    gate(&mut github.next_run(), "gate.toml").exits(4);
    gate(&mut github.next_run(), "gate.toml").succeeds();
    let mut folder = github.files.path("temp/replay-history");
    for _ in ["scenario", "entry"] {
        folder.push(names_in(&folder).pop().unwrap());
    }
    assert_eq!(names_in(&folder), ["run.json", "win_rates.csv"]);
}

#[test]
#[ignore = "needs bash"]
fn the_nightly_workflow_of_this_project_gates_and_reports() {
    let mut github = github();
    let workflow = repository_text(".github/workflows/nightly.yml");
    let step = steps::steps_of(&workflow).pop().unwrap();
    let input = |name: &str| step.get(&format!("with.{name}")).trim_matches('"');
    let inputs = ["scenario", "results", "artifact", "max-drop"].map(|name| (name, input(name)));
    let nightly = repository_text(input("scenario")).replace("10000", "400");
    github.files.write("repository/.github/nightly.toml", &nightly);
    github.next_run().use_action(&repository(""), &inputs).succeeds();
    let weak = nightly.replace("\"smart\"]", "\"smart=random\"]");
    github.files.write("repository/.github/nightly.toml", weak);
    github.next_run().use_action(&repository(""), &inputs).exits(1);
    assert_mentions(&github.files.read("summary"), "❌");
    assert_mentions(&github.files.read("uploads/nightly-tournament/junit.xml"), "<failure");
    assert_mentions(&github.files.read("uploads/nightly-tournament/history.html"), "2 runs");
}

#[test]
#[ignore = "needs bash"]
fn two_uses_in_one_job_keep_their_histories_and_their_uploads_apart() {
    let mut github = github();
    github.files.write("repository/strong.toml", scenario(STRONG, "strong"));
    github.files.write("repository/weak.toml", scenario(WEAK, "weak"));
    for _ in 0..2 {
        let mut job = github.next_run();
        gate(&mut job, "strong.toml").succeeds();
        gate(&mut job, "weak.toml").succeeds();
    }
    assert_eq!(history_lengths(&github), [2]);
    assert_mentions(&github.files.read("uploads/replay-results/strong/history.html"), "2 runs");
    assert_eq!(names_in(&github.files.path("uploads/replay-results-2")), ["junit.xml", "weak"]);
    gate(&mut github.next_run(), "weak.toml").succeeds();
    assert_eq!(history_lengths(&github), [3]);
}

#[test]
#[ignore = "needs bash"]
fn each_folder_of_a_scenario_has_its_own_history_and_an_old_result_is_no_new_run() {
    let mut github = github();
    github.files.write("repository/all.toml", scenario(STRONG, "out") + "each = 'teams/*'");
    github.files.write("repository/teams/one/note", "").write("repository/teams/two/note", "");
    gate(&mut github.next_run(), "all.toml").succeeds();
    // Without `force`, results that were committed keep the scenario from running there.
    let results = "teams/two/out";
    let from = github.files.path("work").join(results);
    copy(&from, &github.files.path("repository").join(results));
    gate(&mut github.next_run(), "all.toml").exits(1);
    assert_eq!(history_lengths(&github), [1, 2]);
}

#[test]
#[ignore = "needs bash"]
fn a_single_history_from_the_second_release_goes_on_without_its_empty_entry() {
    for (out, scenario_input) in [("results", "."), ("elsewhere", "gate.toml")] {
        let mut github = github();
        github.files.write("repository/gate.toml", scenario(STRONG, out));
        github.files.run("run repository/gate.toml").succeeds();
        let history = github.files.path("temp/replay-history");
        for name in ["win_rates.csv", "summary.md"] {
            let text = github.files.read(&format!("repository/{out}/{name}"));
            github.files.write(&format!("temp/replay-history/0002-2026-12-02/{name}"), text);
        }
        fs::create_dir(history.join("0001-2026-12-01")).unwrap();
        github.save_cache("replay-history-replay-results/77-1", history.to_str().unwrap());
        fs::remove_dir_all(github.files.path("repository").join(out)).unwrap();

        gate(&mut github.next_run(), scenario_input).succeeds().prints("0002-2026-12-02");
        github.files.write("repository/gate.toml", scenario(WEAK, out));
        gate(&mut github.next_run(), scenario_input).exits(1).prints("0004-");
        assert_eq!(history_lengths(&github), [3]);
    }
}

#[test]
#[ignore = "needs bash"]
fn a_mistake_in_the_inputs_is_not_taken_for_a_verdict() {
    let mut github = github();
    github.files.write("repository/no-out.toml", "game = 'jeson-mor'\ngames = 2");
    github.files.write("repository/broken.toml", "games = ");
    // Built-in samples have the last two names.
    for missing in ["gate.toml", "", "nightly.toml", "scenarios"] {
        gate(&mut github.next_run(), missing).refuses("no scenario");
    }
    gate(&mut github.next_run(), "broken.toml").refuses("broken.toml:1");
    gate(&mut github.next_run(), "no-out.toml").refuses("max-drop");
    github.next_run().use_action(&repository(""), &[("scenario", "no-out.toml")]).succeeds();
}

#[test]
#[ignore = "needs bash"]
fn an_upload_has_the_checksums_of_the_bots_and_no_other_hidden_file() {
    let mut github = github();
    let bot = format!("cmd:{REPLAY} bot jeson-mor random");
    github.files.write("repository/gate.toml", scenario(&bot, "."));
    github.files.write("repository/.git/config", "a token").write("repository/.env", "a key");
    github.next_run().use_action(&repository(""), &[("scenario", "gate.toml")]).succeeds();
    let mut uploaded = names_in(&github.files.path("uploads/replay-results"));
    uploaded.retain(|name| name.starts_with('.'));
    assert_eq!(uploaded, [".replay-bots.json"]);
}

#[test]
#[ignore = "needs bash"]
fn the_manuals_workflow_builds_once_and_merges_whole_folders() {
    let page = repository_text("docs/long-runs.md");
    let workflow = page.split("```yaml\n").nth(1).unwrap().replace("--games 2000", "--games 16");
    let job = |name: &str| workflow.split(&format!("\n  {name}:\n")).nth(1).unwrap();
    let mut github = github();
    // The engine knows one move, so it forfeits every game.
    let engine = "while read -r line; do case $line in uci) echo uciok ;; \
                  isready) echo readyok ;;\n\
                  go*) echo bestmove e2e4 ;; esac; done";
    write_script(&github.files, "repository/source", engine);
    write_script(&github.files, "tools/make", "cp source engine");
    write_script(&github.files, "tools/gh", "tar -czf replay-linux-x86_64.tar.gz -C .. replay");
    github.next_run().run_steps(job("build")).succeeds();
    fs::remove_dir_all(github.files.path("repository")).unwrap();
    for shard in 0..4 {
        let mut runner = github.next_job();
        runner.context.insert("matrix.shard".into(), shard.to_string());
        runner.run_steps(job("shard")).succeeds();
    }
    github.next_job().run_steps(job("merge")).exits(1).prints("max-forfeits");
    assert_mentions(&github.files.read("uploads/results/summary.md"), "e2e4");
    assert_mentions(&github.files.read("uploads/shard-3/.replay-bots.json"), "mine");
}
