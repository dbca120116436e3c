//! The script behind the GitHub action, with the variables that a runner gives it.

use std::fs;
use std::process::Command;

use crate::support::{REPLAY, Run, Sandbox, repository};

#[test]
#[ignore = "needs bash and git"]
fn the_action_gates_writes_the_summary_and_keeps_a_history() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("temp/replay/bin")).unwrap();
    std::os::unix::fs::symlink(REPLAY, sandbox.path("temp/replay/bin/replay")).unwrap();
    let step = |name: &str| {
        let mut script = Command::new(repository(".github/action.sh"));
        let paths =
            [("RUNNER_TEMP", "temp"), ("GITHUB_PATH", "path"), ("GITHUB_STEP_SUMMARY", "summary")];
        script.envs(paths.map(|(variable, name)| (variable, sandbox.path(name))));
        script.envs([
            ("SCENARIO", ".github/nightly.toml"),
            ("RESULTS", "results/nightly"),
            ("MAX_DROP", "0.01"),
        ]);
        Run::of(name, script.arg(name).current_dir(sandbox.path("")).output().unwrap())
    };
    assert_eq!(step("version").succeeds().stdout.trim().len(), 40);
    step("install").succeeds();
    assert!(sandbox.read("path").ends_with("temp/replay/bin\n"));

    let nightly =
        fs::read_to_string(repository(".github/nightly.toml")).unwrap().replace("10000", "200");
    sandbox.write(".github/nightly.toml", &nightly);
    step("run").succeeds();
    step("run").succeeds();
    assert!(sandbox.read("summary").contains("## Tournament: jeson-mor"));
    let weak = nightly.replace("\"smart\"]", "\"smart=random\"]");
    sandbox.write(".github/nightly.toml", weak.replace("0.95", "0.1"));
    step("run").exits(1).prints("failed  max-drop");
    assert!(sandbox.read("results/nightly/history.html").contains("3 runs"));
    sandbox.write(".github/nightly.toml", weak);
    step("run").exits(1);
    assert!(
        sandbox.read("summary").contains("❌")
            && sandbox.read("results/nightly/junit.xml").contains("<failure")
    );
}
