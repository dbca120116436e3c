//! Asking the seats of one step for their moves. Bots are asked together, each on its own clock.

use std::{panic, thread};

use crate::bots::affinity;
use crate::game::{BySeat, Seat};
use crate::games::outside::state::OutsideState;
use crate::matches::{Answer, AnyPlayer, AnyTurn, MatchSetup, PlayerError, TimeLeft};
use crate::support::text::InputError;

/// The answers of the `asked` seats, which are in rising order.
pub(super) fn ask_all(
    players: &mut [&mut dyn AnyPlayer],
    asked: &[Seat],
    state: &OutsideState,
    setup: &MatchSetup,
) -> Result<BySeat<Answer>, PlayerError> {
    let clocks: BySeat<Option<TimeLeft>> = players.iter().map(|it| it.time_left()).collect();
    let ask = |player: &mut dyn AnyPlayer, seat: Seat| {
        let opponents_time = if clocks.len() == 2 { clocks[seat.opponent().index()] } else { None };
        ask_one(player, seat, opponents_time, state, setup)
    };
    if let &[seat] = asked {
        return Ok(BySeat::from_iter([ask(players[seat.index()], seat)?]));
    }
    let seated = (0..).map(Seat::new).zip(players).filter(|(seat, _)| asked.contains(seat));
    let (apart, here): (Vec<_>, Vec<_>) = seated.partition(|(_, player)| player.thinks_apart());
    if !apart.is_empty() {
        affinity::stop_sharing_core();
    }
    let mut answers = Vec::new();
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for (seat, player) in apart {
            let thread = thread::Builder::new().spawn_scoped(scope, move || ask(*player, seat));
            threads.push((seat, thread.map_err(no_thread)?));
        }
        for (seat, player) in here {
            answers.push((seat, ask(*player, seat)));
        }
        for (seat, thread) in threads {
            answers.push((seat, thread.join().unwrap_or_else(|why| panic::resume_unwind(why))));
        }
        Ok::<_, InputError>(())
    })?;
    answers.sort_by_key(|&(seat, _)| seat);
    answers.into_iter().map(|(_, answer)| answer).collect()
}

fn no_thread(error: std::io::Error) -> InputError {
    InputError::new(format!("cannot start a thread to ask a bot: {error}"))
        .with_hint("lower --jobs")
}

pub(super) fn ask_one(
    player: &mut dyn AnyPlayer,
    seat: Seat,
    opponents_time: Option<TimeLeft>,
    state: &OutsideState,
    setup: &MatchSetup,
) -> Result<Answer, PlayerError> {
    let shown = state.seen_from(seat);
    let turn = AnyTurn {
        max_plies: Some(setup.limits.max_plies),
        opponents_time,
        ..AnyTurn::new(&shown, setup.player_seeds[seat.index()], setup.cancel)
    };
    let answer = player.choose(&turn)?;
    // A search that was cut short must not decide a game.
    if setup.cancel.is_cancelled() { Err(PlayerError::Cancelled) } else { Ok(answer) }
}
