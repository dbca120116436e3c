//! `replay play` in a game that is another program. It is one match of a tournament, in which
//! people are a kind of player.

use std::io::{self, Write};

use super::Args;
use crate::cli::tournament::conclusion::failure;
use crate::cli::{Status, interrupt};
use crate::games::Registry;
use crate::report::diagram::diagram;
use crate::report::phrases::placing_in_words;
use crate::support::seed::Seed;
use crate::support::text::{InputError, printable};
use crate::terminal::{console, notice};
use crate::tournament::prepared::seats_of_a_game;
use crate::tournament::{PlayedMatch, TournamentSpec};

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let game = registry.open(&args.game)?;
    let facts = game.facts();
    if facts.starts_its_bots() {
        return Err(
            InputError::new("a game that starts the bots itself has no seat for a person").into()
        );
    }
    let mut spec = TournamentSpec::default().set("opening-plies", [0]);
    spec.options.seats = args.seats;
    // The same deal every time would be no game.
    let has_chance = facts.outside.is_some_and(|outside| outside.chance);
    spec.options.seed =
        args.seed.or(has_chance.then_some(Seed::Random)).map(|it| Seed::Given(it.resolve()));
    let seats = seats_of_a_game(&spec.options, facts)?;
    let spec = args.players.seat_in(args.start.put_into(spec)?, seats).games(seats as u64);
    let mut guard = args.guard_of_inputs();
    guard.add_inputs(game.program_files());
    let record = args.save.claim_record_only(&mut guard)?;

    let stop = interrupt::defer();
    let game = game.with_player(console::person(&stop)).expect("a person plays any game");
    writeln!(io::stdout(), "{}: type a move, or `help`.", facts.title)?;
    let played = spec.play_match(&game, 0).map_err(failure)?;
    if let Some(record) = record {
        record.write(&played.record)?;
    }
    print_end(&played)?;
    Ok(if stop.is_cancelled() { Status::Interrupted } else { Status::Done })
}

fn print_end(played: &PlayedMatch) -> io::Result<()> {
    if let Some(account) = &played.forfeit_account {
        notice(account);
    }
    let placing = played.state.placing().expect("a match ends with ranks");
    let verdict = placing_in_words(placing, &played.players);
    writeln!(
        io::stdout(),
        "\n{}\nGame over: {}",
        diagram(&played.state.grid()),
        printable(&verdict)
    )
}
