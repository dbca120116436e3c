//! The `replay` program.

fn main() -> std::process::ExitCode {
    replay::cli::main(&replay::Registry::built_in())
}
