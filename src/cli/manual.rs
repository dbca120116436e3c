//! `replay completions SHELL` and `replay man`, both made from the command line's definition.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;

use super::{Cli, EXAMPLES, SUMMARY, Status};
use crate::games::Registry;
use crate::support::text::list;

/// Print a shell's completion script
///
/// Example: replay completions bash > ~/.local/share/bash-completion/completions/replay
#[derive(clap::Args)]
pub(super) struct CompletionsArgs {
    /// The shell that the script is for
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub(super) fn completions(args: &CompletionsArgs) -> anyhow::Result<Status> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "replay", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Done)
}

/// One page, with a section for each command, so that there is one file to install.
pub(super) fn man_page(registry: &Registry) -> anyhow::Result<Status> {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    let mut page = Vec::new();
    let whole = Man::new(cli.clone().about(SUMMARY));
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    writeln!(page, ".SH GAMES\n{}", list(registry.names(), "and").replace('-', "\\-"))?;
    writeln!(page, ".SH EXAMPLES\n.nf\n{}\n.fi", EXAMPLES.replace('-', "\\-"))?;
    whole.render_options_section(&mut page)?;
    for command in cli.get_subcommands() {
        write_section(command, &mut page)?;
    }
    whole.render_extra_section(&mut page)?;
    io::stdout().write_all(&page)?;
    Ok(Status::Done)
}

/// The command's own page, with each of its sections made a subsection.
fn write_section(command: &clap::Command, page: &mut Vec<u8>) -> io::Result<()> {
    let manual = Man::new(command.clone());
    let mut own_page = Vec::new();
    manual.render_synopsis_section(&mut own_page)?;
    manual.render_description_section(&mut own_page)?;
    manual.render_options_section(&mut own_page)?;
    writeln!(page, ".SH \"REPLAY {}\"", command.get_name().to_uppercase())?;
    write!(page, "{}", String::from_utf8_lossy(&own_page).replace(".SH ", ".SS "))
}
