//! The least that a runner must do between a referee and two bots: pass lines on. It has no clocks,
//! checks nothing and keeps nothing.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;
use std::time::Instant;

use crate::harness::Fallible;

/// Of so many `relays` together, each of which plays so many `games` on a core of its own.
pub fn games_per_second(referee: &str, bot: &str, games: u32, relays: u32) -> Fallible<f64> {
    let began = Instant::now();
    thread::scope(|scope| {
        let relay = |core| scope.spawn(move || play(referee, bot, games, core as usize));
        let threads: Vec<_> = (0..relays).map(relay).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("a relay does not panic"))
    })?;
    Ok(f64::from(games * relays) / began.elapsed().as_secs_f64())
}

fn play(referee: &str, bot: &str, games: u32, core: usize) -> io::Result<()> {
    hold_to(core)?;
    let mut referee = Script::start(referee)?;
    let mut bots = [Script::start(bot)?, Script::start(bot)?];
    for seed in 0..games {
        let mut request = format!(r#"{{"type":"start","seed":{seed},"seats":2,"settings":{{}}}}"#);
        for seat in [0, 1].into_iter().cycle() {
            let position = referee.ask(request)?;
            if position.contains("ranks") {
                break;
            }
            let legal = position.split(['[', ']']).nth(1).unwrap_or_default();
            let answer = bots[seat].ask(format!(r#"{{"type":"turn","legal":[{legal}]}}"#))?;
            let chosen = answer.split('"').nth(3).unwrap_or_default();
            request = format!(r#"{{"type":"step","moves":{{"{seat}":"{chosen}"}}}}"#);
        }
    }
    Ok(())
}

/// The processes that this thread starts inherit the core.
#[cfg(target_os = "linux")]
fn hold_to(core: usize) -> io::Result<()> {
    let mut cores = rustix::thread::CpuSet::new();
    cores.set(core);
    Ok(rustix::thread::sched_setaffinity(None, &cores)?)
}

#[cfg(not(target_os = "linux"))]
fn hold_to(_core: usize) -> io::Result<()> {
    Err(io::Error::other("needs Linux"))
}

struct Script {
    process: Child,
    output: BufReader<ChildStdout>,
    answer: String,
}

impl Script {
    fn start(file: &str) -> io::Result<Self> {
        let mut command = Command::new("python3");
        let mut process = command.arg(file).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(process.stdout.take().expect("it was piped"));
        Ok(Self { process, output, answer: String::new() })
    }

    fn ask(&mut self, mut request: String) -> io::Result<&str> {
        request.push('\n');
        self.process.stdin.as_mut().expect("it was piped").write_all(request.as_bytes())?;
        self.answer.clear();
        if self.output.read_line(&mut self.answer)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(&self.answer)
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        // It ends with its input, which `wait` closes.
        let _ = self.process.wait();
    }
}
