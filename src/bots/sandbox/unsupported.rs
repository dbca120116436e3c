//! Without Landlock and seccomp, no bot can be confined.

use std::io;
use std::process::Command;

use super::Rights;

pub(super) enum Supervisor {}

impl Supervisor {
    pub(super) fn breach(&self) -> Option<&str> {
        match *self {}
    }
}

pub(super) fn confine(_: &mut Command, _: Rights, _memory_mib: u64) -> io::Result<Supervisor> {
    Err(unsupported())
}

pub(super) fn try_out() -> io::Result<()> {
    Err(unsupported())
}

fn unsupported() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "the sandbox needs Linux on x86-64 or AArch64")
}
