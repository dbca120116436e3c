//! The binary in a pseudo-terminal, seen through a terminal emulator.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Signal, ioctl_tiocsctty, setsid};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::support::{mentions, send_signal};

/// A backstop against a hang, far above what a loaded machine needs.
const PATIENCE: Duration = Duration::from_secs(120);

const ROWS: u16 = 24;
const COLUMNS: u16 = 80;

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const HOME: &str = "\x1b[H";
pub const END: &str = "\x1b[F";

/// A cell of the screen, counted from 0. Places are ordered as text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub row: u16,
    pub column: u16,
}

pub struct Terminal {
    child: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
}

impl Terminal {
    /// Runs `command` in a window of 80 by 24, until it has drawn its first frame.
    pub fn open(command: Command) -> Self {
        let mut terminal = Self::start(command);
        terminal.shows("? help");
        terminal
    }

    pub fn start(mut command: Command) -> Self {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        fcntl_setfd(&master, FdFlags::CLOEXEC).unwrap();
        grantpt(&master).unwrap();
        unlockpt(&master).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave =
            rustix::fs::open(ptsname(&master, Vec::new()).unwrap(), flags, Mode::empty()).unwrap();
        tcsetwinsize(&slave, window(ROWS, COLUMNS)).unwrap();
        let copy = || slave.try_clone().unwrap();
        command.stdin(copy()).stdout(copy()).stderr(copy());
        if command.get_envs().all(|(name, _)| name != "NO_COLOR") {
            command.env_remove("NO_COLOR");
        }
        make_controlling(command.env("TERM", "xterm-256color"), slave);
        let child = command.spawn().unwrap();
        // It holds copies of the terminal, which would keep the output from ever ending.
        drop(command);
        let keyboard = File::from(master);
        let output = read_output(keyboard.try_clone().unwrap());
        Self { child, keyboard, output, emulator: vt100::Parser::new(ROWS, COLUMNS, 0) }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// Each row with one character for each column.
    fn rows(&self) -> Vec<String> {
        let (height, width) = self.screen().size();
        let letter =
            |row, column| self.screen().cell(row, column).unwrap().contents().chars().next();
        (0..height)
            .map(|row| (0..width).map(|column| letter(row, column).unwrap_or(' ')).collect())
            .collect()
    }

    #[track_caller]
    fn wait_for<T>(&mut self, what: &str, seen: impl Fn(&Self) -> Option<T>) -> T {
        loop {
            if let Some(found) = seen(self) {
                return found;
            }
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(why) => panic!("{why}, without {what}:\n{}", self.rows().join("\n")),
            }
        }
    }

    /// Waits for `words`, and gives their place.
    #[track_caller]
    pub fn find(&mut self, words: &str) -> Place {
        self.wait_for(words, |terminal| {
            (0..)
                .zip(terminal.rows())
                .find_map(|(row, line)| Some(Place { row, column: column_of(&line, words)? }))
        })
    }

    /// Waits for a row that [`mentions`] these `facts`.
    #[track_caller]
    pub fn shows(&mut self, facts: &str) -> &mut Self {
        self.wait_for(facts, |terminal| {
            terminal.rows().into_iter().find(|row| mentions(row, facts))
        });
        self
    }

    /// The middle of a square such as `e4`, found by the labels of the board.
    #[track_caller]
    pub fn square(&mut self, name: &str) -> Place {
        let (file, rank) = name.split_at(1);
        self.wait_for(name, |terminal| {
            let rows = terminal.rows();
            let has_files = |line: &&String| {
                line.split_whitespace().take(5).filter(|word| word.len() == 1).count() == 5
            };
            let files = rows.iter().rfind(has_files)?;
            let margin = files.len() - files.trim_start().len();
            let label = |line: &String| line.chars().take(margin).collect::<String>();
            let row =
                rows.iter().position(|line| label(line).split_whitespace().next() == Some(rank))?;
            let column = column_of(files, &format!(" {file} "))? + 1;
            Some(Place { row: row as u16, column })
        })
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn click_at(&mut self, Place { row, column }: Place) -> &mut Self {
        let place = format!("\x1b[<0;{};{}", column + 1, row + 1);
        self.press(&format!("{place}M{place}m"))
    }

    /// Clicks on each of these squares in turn.
    #[track_caller]
    pub fn click(&mut self, squares: &str) -> &mut Self {
        for name in squares.split(' ') {
            let place = self.square(name);
            self.click_at(place);
        }
        self
    }

    #[track_caller]
    pub fn click_on(&mut self, words: &str) -> &mut Self {
        let place = self.find(words);
        self.click_at(place)
    }

    pub fn resize(&mut self, rows: u16, columns: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows, columns);
        tcsetwinsize(&self.keyboard, window(rows, columns)).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        send_signal(&self.child, signal);
        self
    }

    /// Asserts the exit status and that the terminal is as it was, and gives what is left on it.
    #[track_caller]
    pub fn exits(&mut self, status: i32) -> String {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.emulator.process(&bytes);
        }
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen(), "{}", screen.contents());
        assert!(!screen.hide_cursor(), "{}", screen.contents());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let modes = tcgetattr(&self.keyboard).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ICANON | LocalModes::ECHO));
        assert_eq!(self.child.wait().unwrap().code(), Some(status), "{}", screen.contents());
        screen.contents()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Reads on a thread of its own, so that a wait for output can time out.
fn read_output(mut display: File) -> Receiver<Vec<u8>> {
    let (sender, output) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = [0; 1 << 14];
        while let Ok(count @ 1..) = display.read(&mut bytes) {
            if sender.send(bytes[..count].to_vec()).is_err() {
                return;
            }
        }
    });
    output
}

const fn window(rows: u16, columns: u16) -> Winsize {
    Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 }
}

fn column_of(line: &str, words: &str) -> Option<u16> {
    line.find(words).map(|offset| line[..offset].chars().count() as u16)
}

/// Without this, the program would take its size from the terminal in which the tests run.
#[expect(unsafe_code, reason = "the standard library has no safe way to start a session")]
fn make_controlling(command: &mut Command, terminal: OwnedFd) {
    let take_over = move || {
        setsid()?;
        Ok(ioctl_tiocsctty(&terminal)?)
    };
    // SAFETY: between fork and exec it makes two system calls, and neither allocates nor locks.
    unsafe { command.pre_exec(take_over) };
}
