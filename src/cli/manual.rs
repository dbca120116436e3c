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
        let (manual, mut part) = (Man::new(command.clone()), Vec::new());
        manual.render_synopsis_section(&mut part)?;
        manual.render_description_section(&mut part)?;
        manual.render_options_section(&mut part)?;
        writeln!(page, ".SH \"REPLAY {}\"", command.get_name().to_uppercase())?;
        page.extend(String::from_utf8_lossy(&part).replace(".SH ", ".SS ").bytes());
    }
    whole.render_extra_section(&mut page)?;
    io::stdout().write_all(&page)?;
    Ok(Status::Done)
}
