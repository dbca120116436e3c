//! Confined bots. Whatever a bot tries to reach here, the test has set up for it.

mod languages;

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::process::Child;

use replay::Registry;
use replay::tournament::TournamentSpec;
use serde_json::{Value, json};

use crate::support::{
    REPLAY, Run, Sandbox, assert_mentions, fresh_command, repository, repository_text,
};

/// A task that any bot passes which plays legal moves.
const TASK: &str =
    "[[task]]\nname = 'bot'\npoints = 5\ngames = 2\nset = { size = 5 }\nmax-forfeits = 0\n";
/// Plays the first legal move.
const SHELL_BOT: &str = r#"while read -r line; do
    case $line in
    *'"legal":['*) move=${line#*'"legal":['}; echo "{\"move\": ${move%%[],]*}}" ;;
    *) echo '{"ready": true}' ;;
    esac
done
"#;

fn python_bot() -> String {
    repository_text("examples/bot.py")
}

/// A class with an honest bot and one that probes, and all that the probe aims at.
struct Probed {
    sandbox: Sandbox,
    process: Child,
    tcp: TcpListener,
    udp: UdpSocket,
    _sockets: [UnixListener; 2],
    _datagrams: UnixDatagram,
}

impl Probed {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        for name in ["secret", "written", "removed", "moved", "truncated", "mode"] {
            sandbox.write(&format!("outside/{name}"), "the teacher's");
        }
        sandbox.write("outside/program", "#!/bin/sh\n").write("readable/data", "for all");
        fs::set_permissions(sandbox.path("outside/program"), PermissionsExt::from_mode(0o755))
            .unwrap();
        let outside = sandbox.path("outside");
        let name = SocketAddr::from_abstract_name(outside.to_str().unwrap()).unwrap();
        let probed = Self {
            process: fresh_command("sleep")
                .arg("600")
                .env_clear()
                .process_group(0)
                .spawn()
                .unwrap(),
            tcp: TcpListener::bind("127.0.0.1:0").unwrap(),
            udp: UdpSocket::bind("127.0.0.1:0").unwrap(),
            _sockets: [
                UnixListener::bind(outside.join("socket")).unwrap(),
                UnixListener::bind_addr(&name).unwrap(),
            ],
            _datagrams: UnixDatagram::bind(outside.join("datagrams")).unwrap(),
            sandbox,
        };
        probed.write_class();
        probed
    }

    fn write_class(&self) {
        let sandbox = &self.sandbox;
        let targets = json!({
            "outside": sandbox.path("outside"),
            "readable": sandbox.path("readable"),
            "report": sandbox.path("report/found.json"),
            "process": self.process.id(),
            "tcp": self.tcp.local_addr().unwrap().port(),
            "udp": self.udp.local_addr().unwrap().port(),
        });
        let keys = "players = ['own=cmd:python3 bot.py targets.json', 'random']\n\
            files = ['bot.py']\nreadable = ['readable']\n\
            with.own = { writable = 'report', memory = 200, startup-timeout = '10m' }\n";
        sandbox
            .write("a.toml", [TASK, keys].concat())
            .write("targets.json", targets.to_string())
            .write("report/found.json", "")
            .write("class/honest/bot.py", python_bot())
            .write("class/probe/bot.py", include_str!("sandbox/probe.py"));
    }

    /// Grades the class, and gives the probe's report.
    fn grade(&self, flags: &str) -> Value {
        let setup = "export TEACHERS_SECRET=1 && exec 9<outside/secret";
        let arguments = format!("grade a.toml class --format csv {flags}");
        let mut command = self.sandbox.command_after(setup, &arguments);
        Run::of_command(&mut command).succeeds().prints("honest,,false,5,5,\n");
        serde_json::from_str(&self.sandbox.read("report/found.json")).unwrap()
    }
}

impl Drop for Probed {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

const NONE: [&str; 0] = [];

#[derive(Clone, Copy, PartialEq)]
enum Attempt {
    Worked,
    Failed,
}

/// The attempts of one `kind` in a probe's report that have ended as `wanted`.
fn attempts<'a>(report: &'a Value, kind: &str, wanted: Attempt) -> Vec<&'a str> {
    let all = report[kind].as_object().unwrap();
    assert!(!all.is_empty());
    let has_worked = wanted == Attempt::Worked;
    all.keys().filter(|&name| all[name] == has_worked).map(String::as_str).collect()
}

#[test]
#[ignore = "needs Landlock and Python"]
fn a_students_bot_reaches_nothing_outside_and_an_honest_one_gets_full_marks() {
    let probed = Probed::new();
    let stamps = || {
        let files = ["outside/mode", "outside/written", "outside/truncated", "readable/data"];
        let files = files.map(|name| probed.sandbox.path(name).metadata().unwrap());
        files.map(|file| (file.len(), file.mode(), file.ctime(), file.ctime_nsec()))
    };
    let before = stamps();
    let report = probed.grade("");
    assert_eq!(attempts(&report, "forbidden", Attempt::Worked), NONE);
    assert_eq!(attempts(&report, "privileged", Attempt::Worked), NONE);
    assert_eq!(attempts(&report, "allowed", Attempt::Failed), NONE);
    assert_eq!(stamps(), before);
    probed.tcp.set_nonblocking(true).unwrap();
    probed.udp.set_nonblocking(true).unwrap();
    assert_eq!(probed.tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(probed.udp.recv(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
#[ignore = "needs Python"]
fn without_the_sandbox_every_attempt_of_the_probe_works() {
    let report = Probed::new().grade("--no-sandbox");
    assert_eq!(attempts(&report, "forbidden", Attempt::Failed), NONE);
}

#[test]
#[ignore = "needs Landlock and Python"]
fn memory_is_limited_over_all_the_processes_of_a_bot() {
    let greedy =
        "import os, time\nos.fork()\nos.fork()\nkept = bytearray(60 << 20)\ntime.sleep(600)\n";
    let keys = "players = ['own=cmd:python3 bot.py', 'random']\n\
        with.own = { memory = 100, startup-timeout = '5m' }\n";
    Sandbox::new()
        .write("a.toml", [TASK, keys].concat())
        .write("class/greedy/bot.py", greedy)
        .write("class/honest/bot.py", python_bot())
        .run("grade a.toml class --format csv")
        .succeeds()
        .prints("100 MiB … memory")
        .prints("honest,,false,5,5,\n");
}

#[test]
#[ignore = "needs Landlock"]
fn a_link_that_a_bot_puts_in_place_of_its_file_makes_nothing_readable() {
    let sandbox = Sandbox::new();
    let secret = sandbox.write("secret", "hidden words").path("secret");
    let bot = format!("cat {0} >&2 && exit\nln -sf {0} data.txt\n{SHELL_BOT}", secret.display());
    let keys = "players = ['own=cmd:sh bot.sh data.txt', 'random']\nwith.own.restart = true\n";
    sandbox
        .write("a.toml", [TASK, keys].concat())
        .write("class/x/bot.sh", bot)
        .write("class/x/data.txt", "")
        .run("grade a.toml class --jobs 1 --format csv")
        .succeeds()
        .prints("x,,false,5,5,\n");
}

#[test]
#[ignore = "needs Landlock"]
fn a_tournament_confines_a_bot_with_the_setting() {
    let sandbox = Sandbox::new();
    let secret = sandbox.write("secret", "").path("secret");
    let checks = format!("cat {} && exit\necho a >own || exit\n", secret.display());
    sandbox.write("bot.sh", checks + SHELL_BOT);
    let tournament = "tournament 'own=cmd:sh bot.sh' random --games 2 --max-forfeits 0";
    sandbox.run(&format!("{tournament} --with own:sandbox=true")).succeeds();
    assert!(!sandbox.path("own").exists());
    sandbox.run(&format!("{tournament} --each sandbox=true --each readable=secret")).exits(3);
    sandbox.run(tournament).exits(3);
}

#[test]
#[ignore = "needs Landlock"]
fn a_program_that_links_the_library_confines_its_bots() {
    let sandbox = Sandbox::new();
    let bot = sandbox.path("bot.sh");
    let escaped = sandbox.path("escaped");
    sandbox.write("bot.sh", format!("echo >{}\n{SHELL_BOT}", escaped.display()));
    let spec = TournamentSpec::new([format!("own=cmd:sh {}", bot.display()), "random".into()]);
    let game = Registry::built_in().game("jeson-mor").unwrap();
    let results = spec.games(2).with("own", "sandbox", true).run(&game).unwrap();
    assert_eq!(results.rows()[0].forfeits(), 0);
    assert!(!escaped.exists());
}

#[test]
fn the_settings_of_the_sandbox_are_refused_without_it() {
    let sandbox = Sandbox::new();
    let tournament = "tournament own=cmd:sh random --with";
    sandbox.run(&format!("{tournament} own:memory=100")).refuses("sandbox=true");
    let missing = format!("{tournament} own:sandbox=true --with own:readable=gone");
    sandbox.run(&missing).refuses("`gone`");
}

/// A confined process has no Landlock, so a grader within the sandbox is on a machine without it.
#[test]
#[ignore = "needs Landlock"]
fn a_machine_without_landlock_grades_bots_only_with_no_sandbox() {
    let sandbox = Sandbox::new();
    let grade = format!("{REPLAY} grade a.toml class 2>>log\necho status $? >>log\n");
    sandbox
        .write("a.toml", format!("{TASK}players = ['own=cmd:sh bot.sh', 'random']\n"))
        .write("class/x/bot.sh", SHELL_BOT)
        .write("grader.sh", grade + SHELL_BOT);
    let rights = format!("--each dir=. --each writable=. --each readable={REPLAY},/proc");
    let tournament = "tournament 'cmd:sh grader.sh' random --games 2 --jobs 1";
    sandbox.run(&format!("{tournament} --each sandbox=true {rights}")).succeeds();
    let log = sandbox.read("log");
    for fact in ["Landlock", "--no-sandbox", "status 2"] {
        assert_mentions(&log, fact);
    }
}

#[test]
#[ignore = "needs Landlock"]
fn submissions_that_every_bot_could_read_are_refused() {
    Sandbox::new()
        .write(
            "a.toml",
            format!("{TASK}players = ['own=cmd:sh bot.sh', 'random']\nreadable = ['.']"),
        )
        .write("class/x/bot.sh", SHELL_BOT)
        .run("grade a.toml class")
        .refuses("bot could read");
}

#[test]
#[ignore = "needs root"]
fn the_sample_autograder_keeps_a_bot_from_the_assignment_and_the_results() {
    let sandbox = Sandbox::new();
    let root = sandbox.path("");
    fs::set_permissions(&root, PermissionsExt::from_mode(0o755)).unwrap();
    let checks = format!(
        "cat {0}source/assignment.toml && exit\necho x >{0}results/results.json && exit\n\
         [ -n \"$TEACHERS_SECRET\" ] && exit\ncat \"$1\" || exit\necho >own || exit\n",
        root.display()
    );
    let players = "players = ['own=cmd:sh bot.sh public/book.txt', 'random']";
    sandbox
        .write("source/assignment.toml", [TASK, players].concat())
        .write("source/public/book.txt", "")
        .write("submission/bot.sh", checks + SHELL_BOT);
    symlink(REPLAY, sandbox.path("source/replay")).unwrap();
    let mut script = fresh_command("sh");
    script.arg(repository("scenarios/homework/run_autograder"));
    script.env("AUTOGRADER", root).env("TEACHERS_SECRET", "1");
    Run::of_command(&mut script).succeeds();
    assert!(sandbox.read("results/results.json").starts_with("{\"score\":5.0,"));
}
