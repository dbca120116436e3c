//! Running and timing commands, beside a baseline.

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;

pub type Fallible<T> = Result<T, Box<dyn Error>>;

pub const REPLAY: &str = env!("CARGO_BIN_EXE_replay");
const ROUNDS: usize = 5;
/// The unit of the times in `/proc`, which Linux fixes.
const TICKS_PER_SECOND: f64 = 100.0;
/// Where the user time and the system time stand in `/proc/PID/stat`, counted from after the name.
const OWN_TIMES: usize = 11;
const CHILDREN_TIMES: usize = 13;

/// The tables of `docs/performance.md` that compare two figures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Table {
    Peers,
    Growth,
    Baselines,
}

impl Table {
    pub const ALL: [Self; 3] = [Self::Peers, Self::Growth, Self::Baselines];
}

/// One line of a table.
pub struct Measurement {
    pub name: &'static str,
    pub unit: &'static str,
    pub baseline: &'static str,
    pub table: Table,
    pub measure: fn(&Bench) -> Fallible<Pair>,
}

/// A time or an amount of memory that stands alone.
pub struct Figure {
    pub name: &'static str,
    pub unit: &'static str,
    pub measure: fn(&Bench) -> Fallible<f64>,
}

impl Figure {
    pub fn report(&self, bench: &Bench) -> String {
        let Self { name, unit, measure } = self;
        match measure(bench) {
            Ok(value) => format!("| {name} | {} {unit} |", figure(value)),
            Err(error) => format!("| {name} | not measured: {error} |"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Pair {
    pub ours: f64,
    pub baseline: f64,
}

impl Pair {
    fn ratio(self) -> f64 {
        self.ours / self.baseline
    }
}

impl Measurement {
    pub fn report(&self, bench: &Bench) -> String {
        let Self { name, unit, baseline, measure, .. } = self;
        let pair = match measure(bench) {
            Ok(pair) => pair,
            Err(error) => return format!("| {name} | not measured: {error} | | |"),
        };
        let ours = figure(pair.ours);
        let theirs = figure(pair.baseline);
        let ratio = figure(pair.ratio());
        format!("| {name} | {ours} {unit} | {theirs}, {baseline} | {ratio} |")
    }
}

/// Three significant digits.
fn figure(value: f64) -> String {
    let (scaled, suffix) = match value {
        1e6.. => (value / 1e6, " M"),
        1e4.. => (value / 1e3, " k"),
        _ => (value, ""),
    };
    let decimals = (2.0 - scaled.log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{scaled:.decimals$}{suffix}")
}

/// Takes both figures in turn, several times, and keeps the round with the median ratio.
pub fn compare(
    ours: impl Fn() -> Fallible<f64>,
    baseline: impl Fn() -> Fallible<f64>,
) -> Fallible<Pair> {
    median(|| Ok(Pair { ours: ours()?, baseline: baseline()? }))
}

pub fn median(round: impl Fn() -> Fallible<Pair>) -> Fallible<Pair> {
    let mut rounds = (0..ROUNDS).map(|_| round()).collect::<Fallible<Vec<_>>>()?;
    rounds.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
    Ok(rounds[ROUNDS / 2])
}

/// Takes a figure several times, and keeps the median.
pub fn typical(round: impl Fn() -> Fallible<f64>) -> Fallible<f64> {
    let mut rounds = (0..ROUNDS).map(|_| round()).collect::<Fallible<Vec<_>>>()?;
    rounds.sort_by(f64::total_cmp);
    Ok(rounds[ROUNDS / 2])
}

/// How many of whatever `work` counts it does in a second.
pub fn rate(work: impl FnOnce() -> u64) -> Fallible<f64> {
    let began = Instant::now();
    Ok(work() as f64 / began.elapsed().as_secs_f64())
}

/// A scratch folder that holds the samples, in which commands run.
pub struct Bench(TempDir);

/// What one command took, in seconds, and what it printed.
pub struct TimesUsed {
    pub wall: f64,
    pub own_cpu: f64,
    pub children_cpu: f64,
    pub output: String,
}

impl Bench {
    pub fn new() -> Fallible<Self> {
        let bench = Self(TempDir::new()?);
        bench.replay("samples .")?;
        Ok(bench)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Fallible<()> {
        fs::create_dir_all(self.path(name).parent().ok_or("no folder")?)?;
        Ok(fs::write(self.path(name), content)?)
    }

    pub fn replay(&self, arguments: &str) -> Fallible<TimesUsed> {
        self.run(&[REPLAY], arguments)
    }

    pub fn replay_on_one_core(&self, arguments: &str) -> Fallible<TimesUsed> {
        self.run(&["taskset", "--cpu-list", "0", REPLAY], arguments)
    }

    /// The peak resident memory of a run, in MB.
    pub fn megabytes(&self, arguments: &str) -> Fallible<f64> {
        self.run(&["time", "--format=%M", "--output=peak", REPLAY], arguments)?;
        let kibibytes: f64 = fs::read_to_string(self.path("peak"))?.trim().parse()?;
        Ok(kibibytes * 1_024.0 / 1e6)
    }

    pub fn run(&self, program: &[&str], arguments: &str) -> Fallible<TimesUsed> {
        let mut command = Command::new(program[0]);
        command.args(&program[1..]).args(shell_words::split(arguments)?).current_dir(self.0.path());
        command
            .stdout(fs::File::create(self.path("stdout"))?)
            .stderr(fs::File::create(self.path("stderr"))?);
        let began = Instant::now();
        let mut child =
            command.stdin(Stdio::null()).spawn().map_err(|_| format!("needs {}", program[0]))?;
        await_exit(&child)?;
        let wall = began.elapsed().as_secs_f64();
        let status = fs::read_to_string(format!("/proc/{}/stat", child.id()))?;
        if !child.wait()?.success() {
            let complaint = fs::read_to_string(self.path("stderr"))?;
            return Err(complaint.lines().last().unwrap_or("it failed").into());
        }
        Ok(TimesUsed {
            wall,
            own_cpu: cpu_seconds(&status, OWN_TIMES)?,
            children_cpu: cpu_seconds(&status, CHILDREN_TIMES)?,
            output: fs::read_to_string(self.path("stdout"))?,
        })
    }
}

/// The sum of the two times from `field` on, in the `status` of a process.
fn cpu_seconds(status: &str, field: usize) -> Fallible<f64> {
    let after_name = status.rsplit(')').next().unwrap_or_default();
    let mut seconds = 0.0;
    for ticks in after_name.split_whitespace().skip(field).take(2) {
        seconds += ticks.parse::<f64>()? / TICKS_PER_SECOND;
    }
    Ok(seconds)
}

/// Waits without reaping, so that the child's times can still be read.
#[cfg(unix)]
fn await_exit(child: &Child) -> Fallible<()> {
    use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

    waitid(WaitId::Pid(Pid::from_child(child)), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)?;
    Ok(())
}

#[cfg(not(unix))]
fn await_exit(_: &Child) -> Fallible<()> {
    Err("needs Linux".into())
}
