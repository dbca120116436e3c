//! `--slurm`, on the real two-node cluster that `.ci/with-slurm` starts.

use std::io::{BufRead, BufReader};
use std::process::Child;
use std::{env, thread};

use rustix::process::Signal;

use crate::support::{
    REPLAY, Run, Sandbox, assert_mentions, eventually, fresh_command, repository, repository_text,
    send_signal,
};
use crate::tournament::{QUICK, assert_same};

/// Set in the copy of a test that runs beside its cluster.
const BESIDE_CLUSTER: &str = "REPLAY_TEST_BESIDE_CLUSTER";

/// Runs the calling test again beside a cluster of its own, where it does `body`.
fn on_cluster(body: impl FnOnce(&Sandbox)) {
    if env::var_os(BESIDE_CLUSTER).is_some() {
        return body(&Sandbox::new());
    }
    let mut command = fresh_command(repository(".ci/with-slurm"));
    command.arg(env::current_exe().unwrap()).args(["--ignored", "--exact"]);
    command.arg(thread::current().name().unwrap()).env(BESIDE_CLUSTER, "1");
    Run::of_command(&mut command).succeeds().prints("1 passed");
}

fn slurm(command: &str) -> String {
    let words: Vec<&str> = command.split(' ').collect();
    Run::of_command(fresh_command(words[0]).args(&words[1..])).succeeds().stdout
}

struct Submission {
    submitter: Child,
    /// The id of its job array.
    job: String,
}

/// Starts a run, and waits until its job is in the queue.
fn submit(sandbox: &Sandbox, arguments: &str) -> Submission {
    let submitter = sandbox.spawn(arguments);
    let queue = || slurm("squeue --noheader --format=%F");
    eventually("a job in the queue", || !queue().is_empty());
    Submission { submitter, job: queue().lines().next().unwrap().into() }
}

#[test]
fn without_slurm_it_says_so_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("{QUICK} --slurm 4 --out run"));
    Run::of_command(command.env("PATH", sandbox.path(""))).exits(3).warns("no `sbatch`");
    assert!(!sandbox.path("run").exists());
}

#[test]
#[ignore = "needs root and Slurm"]
fn four_shards_give_the_bytes_of_a_local_run_and_can_be_lengthened() {
    on_cluster(|sandbox| {
        sandbox.write("my book.pgn", "1. e4 *\n\n1. d4 *\n\n1. c4 *\n");
        let plan = "tournament chess \"it's=smart\" random --map 'my book.pgn' --set max-plies=20 \
                    --each nodes=20 --seed 5 --sprt=-1,1 \
                    --sprt-model logistic --max-forfeits 0";
        let cluster = format!("{plan} --slurm 4 --out '100%j run'");
        sandbox.run(&format!("{cluster} -- --partition=none")).exits(3).warns("nvalid partition");
        for (games, flags) in [(20, ""), (40, "--resume")] {
            sandbox.run(&format!("{plan} --games {games} --out local --force")).exits(4);
            sandbox.run(&format!("{cluster} --games {games} {flags}")).exits(4).warns("4 shards");
            assert_same(sandbox, "local", "100%j run");
        }
    });
}

#[test]
#[ignore = "needs root and Slurm"]
fn a_contest_at_tables_of_three_gives_the_bytes_of_a_local_run() {
    on_cluster(|sandbox| {
        let script = |name: &str| repository_text(&format!("tests/data/referees/{name}"));
        sandbox.write("sums.sh", script("sums.sh"));
        for pick in 1..=3 {
            sandbox.write(
                &format!("class/{pick}/bot.sh"),
                format!("set -- {pick}\n{}", script("pick.sh")),
            );
        }
        let plan = "tournament 'rules:sh sums.sh turns' random --seats 3 --games 12 --seed 1 \
                    --entries class --entry 'cmd:sh bot.sh' --no-sandbox";
        sandbox.run(&format!("{plan} --out local")).succeeds();
        sandbox.run(&format!("{plan} --slurm 2 --out cluster")).succeeds();
        assert_same(sandbox, "local", "cluster");
    });
}

#[test]
#[ignore = "needs root and Slurm"]
fn a_cancelled_shard_fails_the_run_by_name_and_is_all_that_a_resume_submits() {
    on_cluster(|sandbox| {
        let cluster = format!("{QUICK} --slurm 4 --out cluster --resume");
        let Submission { submitter, job } = submit(sandbox, &format!("{cluster} -- --hold"));
        slurm(&format!("scancel {job}_2"));
        slurm(&format!("scontrol release {job}_[0,1,3]"));
        Run::ending(submitter).exits(3).warns("shard 2/4 … not finish");
        assert!(!sandbox.path("cluster/win_rates.csv").exists());
        sandbox.run(&cluster).succeeds().warns("submitted 1 shard ");
        sandbox.run(&format!("{QUICK} --out local")).succeeds();
        assert_same(sandbox, "local", "cluster");
    });
}

#[test]
#[ignore = "needs root and Slurm"]
fn a_shard_that_is_requeued_in_mid_run_does_no_harm() {
    // A bot that stalls some games into its run, until the file `go` is there.
    const STALLING: &str = r#"
        requests=0
        while read -r request; do
            if [ $((requests += 1)) = 100 ]; then
                : > "stalled-$SLURM_ARRAY_TASK_ID"
                until [ -e go ]; do sleep 0.1; done
            fi
            printf '%s\n' "$request"
        done | "$1" bot jeson-mor random"#;
    on_cluster(|sandbox| {
        sandbox.write("bot.sh", STALLING);
        let bot = format!("cmd:sh bot.sh {}", shell_words::quote(REPLAY));
        let plan = format!(
            "tournament {} random --set size=5 --games 120 --each timeout=5m",
            shell_words::quote(&bot)
        );
        let Submission { submitter, job } =
            submit(sandbox, &format!("{plan} --slurm 4 --out cluster"));
        eventually("the stall of shard 1", || sandbox.path("stalled-1").exists());
        slurm(&format!("scontrol requeue {job}_1"));
        eventually("the requeuing of shard 1", || {
            slurm(&format!("squeue --noheader --format=%T --jobs={job}_1")).trim() == "PENDING"
        });
        sandbox.write("go", "");
        Run::ending(submitter).succeeds();
        assert_mentions(&sandbox.read("cluster/slurm-shards/1.log"), "resuming after");
        sandbox.run(&format!("{plan} --out local")).succeeds();
        assert_same(sandbox, "local", "cluster");
    });
}

#[test]
#[ignore = "needs root and Slurm"]
fn an_interrupt_cancels_the_array() {
    on_cluster(|sandbox| {
        let Submission { submitter, .. } =
            submit(sandbox, &format!("{QUICK} --slurm 4 --out cluster -- --hold"));
        send_signal(&submitter, Signal::INT);
        Run::ending(submitter).exits(130).warns("--out cluster --resume -- --hold");
        assert_eq!(slurm("squeue --noheader"), "");
    });
}

#[test]
#[ignore = "needs root and Slurm"]
fn a_resume_reattaches_to_the_job_of_a_submitter_that_was_hung_up_on_or_killed() {
    on_cluster(|sandbox| {
        sandbox.run(&format!("{QUICK} --out local")).succeeds();
        for signal in [Signal::HUP, Signal::KILL] {
            let folder = format!("signal-{}", signal.as_raw());
            let cluster = format!("{QUICK} --slurm 2 --out {folder} --resume -- --hold");
            let Submission { submitter: mut first, job } = submit(sandbox, &cluster);
            send_signal(&first, signal);
            first.wait().unwrap();
            let mut second = sandbox.spawn(&cluster);
            let mut notes = BufReader::new(second.stderr.take().unwrap()).lines();
            assert_mentions(&notes.next().unwrap().unwrap(), &format!("reattached … {job}"));
            assert_eq!(slurm("squeue --noheader --format=%F").trim(), job);
            slurm(&format!("scontrol release {job}"));
            assert!(second.wait().unwrap().success());
            assert_same(sandbox, "local", &folder);
            eventually("an empty queue", || slurm("squeue --noheader").is_empty());
        }
    });
}

#[test]
#[ignore = "needs root and Slurm"]
fn odd_arguments_for_sbatch_and_odd_folders_lose_nothing() {
    on_cluster(|sandbox| {
        let plan = format!("{QUICK} --no-swap");
        sandbox.run(&format!("{plan} --out local")).succeeds();
        for (folder, arguments) in
            [("quiet", "--quiet"), ("logged", "--output=mine-%a.txt"), ("back\\slash", "")]
        {
            sandbox.run(&format!("{plan} --slurm 2 --out '{folder}' -- {arguments}")).succeeds();
            assert_same(sandbox, "local", folder);
            assert_mentions(
                &sandbox.read(&format!("{folder}/slurm-shards/1.log")),
                "results are in",
            );
        }
        assert_mentions(&sandbox.read("mine-1.txt"), "results are in");
        sandbox
            .run(&format!("{QUICK} --games 4000 --slurm 2000 --out wide"))
            .exits(3)
            .warns("MaxArraySize … 1001");
    });
}

#[test]
#[ignore = "needs Slurm"]
fn a_task_gets_a_bots_variable_though_no_file_holds_it() {
    on_cluster(|sandbox| {
        let script = format!("[ \"$TOKEN\" = \"it's secret\" ] && exec '{REPLAY}' bot ysyl random");
        sandbox.write("bot.sh", script);
        let plan = "ysyl 'bot=cmd:sh bot.sh' random --games 4 --with \"bot:env.TOKEN=it's secret\"";
        sandbox.run(&format!("tournament {plan} --max-forfeits 0 --out out --slurm 2")).succeeds();
        let mut search = fresh_command("grep");
        Run::of_command(search.args(["-r", "s secret"]).arg(sandbox.path("out"))).exits(1);

        sandbox.write("bot.sh", "# rebuilt");
        sandbox.run(&format!("tournament {plan} --out out --slurm 2 --resume")).refuses("rebuilt");
    });
}
