use std::ops::{Deref, DerefMut};
use std::sync::Mutex;
use std::time::Instant;

use shuttle::rand::Rng as _;

use super::*;
use crate::game::{Ending, Outcome, Seat, Seating};
use crate::replay::{Input, Replay, Script};
use crate::support::sync::{ModelChecked, Primitives};

const SCHEDULES: usize = 1_000;
const WINNING: u8 = 0;

/// A game that only lists what it was told, and is won by one action.
#[derive(Clone, Debug, Default)]
struct ActionLog(Vec<u8>);

impl Rules for ActionLog {
    type Move = u8;
    type Action = u8;
    type Rejection = std::convert::Infallible;

    const SEATING: Seating = Seating::Free;

    fn to_move(&self) -> Seat {
        Seat::WHITE
    }

    fn legal_moves(&self, _: Seat, _: &mut Vec<u8>) {}

    fn play(&mut self, _: Seat, action: u8) -> Result<u8, Self::Rejection> {
        self.0.push(action);
        Ok(action)
    }

    fn ending(&self) -> Option<Ending> {
        self.0.contains(&WINNING).then_some(Ending::new(Outcome::Won, "told"))
    }

    fn identity(&self, mut word: impl FnMut(u64)) {
        for &action in &self.0 {
            word(action.into());
        }
    }
}

#[derive(Default)]
struct FrameLog(Mutex<Vec<Vec<u8>>>);

impl Renderer<ActionLog> for FrameLog {
    fn draw(&self, frame: &Frame<ActionLog>) -> io::Result<()> {
        self.0.lock().unwrap().push(frame.game.0.clone());
        Ok(())
    }
}

/// A source that is not read ahead.
struct OnlyInTurn<S>(S);

impl<S: InputSource<ActionLog>> InputSource<ActionLog> for OnlyInTurn<S> {
    fn seat(&self) -> Seat {
        self.0.seat()
    }

    fn next_input(&mut self) -> Input<u8> {
        self.0.next_input()
    }
}

/// Plays one game with the threads of the model checker, and holds it against the inline path.
fn modelled_game<P: Primitives>(files: &[&[u8]], order: &Order) {
    let scripts: Vec<Script<ActionLog>> =
        files.iter().map(|file| Script::new(Seat::WHITE, file.to_vec())).collect();
    let mut played = Played::new(&ActionLog::default(), vec![Seat::WHITE; files.len()]).unwrap();
    let frame_log = FrameLog::default();
    let live_order = LiveOrder { beginning: &[], then: order, index: 0 };
    let may_block = shuttle::rand::thread_rng().r#gen();
    let shared = SharedGame::<P, ActionLog>::new(&mut played, files.len(), live_order, may_block);
    shuttle::thread::scope(|scope| {
        let shared = &shared;
        scope.spawn(|| render_thread::run(shared, 0, NonZeroU32::MIN, &frame_log).unwrap());
        for (place, script) in scripts.iter().enumerate() {
            scope.spawn(move || {
                let file = FileId::new(place);
                let is_read_ahead: bool = shuttle::rand::thread_rng().r#gen();
                if is_read_ahead {
                    input_thread::run(shared, file, &mut script.source(), None);
                } else {
                    input_thread::run(shared, file, &mut OnlyInTurn(script.source()), None);
                }
            });
        }
    });
    drop(shared);
    let same = if *order == Order::FreeRace {
        Order::Fixed(played.schedule().clone())
    } else {
        order.clone()
    };
    let inline = Replay::new(ActionLog::default(), scripts, same).unwrap().play(0);
    assert_eq!(played.game().0, inline.game().0);
    assert_eq!(played.schedule(), inline.schedule());
    let frames = frame_log.0.into_inner().unwrap();
    assert_eq!(frames.first(), Some(&Vec::new()));
    assert_eq!(frames.last(), Some(&played.game().0));
}

fn model_check<P: Primitives>(files: &'static [&[u8]], order: Order) {
    let scheduler = shuttle::scheduler::RandomScheduler::new_from_seed(1, SCHEDULES);
    let mut config = shuttle::Config::new();
    config.failure_persistence = shuttle::FailurePersistence::None;
    shuttle::Runner::new(scheduler, config).run(move || modelled_game::<P>(files, &order));
}

#[test]
fn no_interleaving_deadlocks_loses_a_wake_up_or_changes_the_game() {
    for order in [Order::RoundRobin, Order::FreeRace, Order::Seeded(3)] {
        model_check::<ModelChecked>(&[&[1, 2, 3], &[], &[4]], order.clone());
        model_check::<ModelChecked>(&[&[1, WINNING, 2], &[3, 4, 5], &[6, 7]], order);
    }
    model_check::<ModelChecked>(&[&[1, 2], &[3]], Order::Fixed("BAABA".parse().unwrap()));
}

/// Locks with the classic fault planted: a waiter lets go of the lock before it starts to listen.
struct LosesWakeUps;

struct RelockableGuard<'a, T> {
    mutex: &'a shuttle::sync::Mutex<T>,
    held: shuttle::sync::MutexGuard<'a, T>,
}

impl<T> Deref for RelockableGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.held
    }
}

impl<T> DerefMut for RelockableGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.held
    }
}

impl Primitives for LosesWakeUps {
    type Mutex<T: Send> = shuttle::sync::Mutex<T>;
    type Guard<'a, T: Send + 'a> = RelockableGuard<'a, T>;
    type Condvar = shuttle::sync::Condvar;

    fn mutex<T: Send>(value: T) -> Self::Mutex<T> {
        ModelChecked::mutex(value)
    }

    fn lock<T: Send>(mutex: &Self::Mutex<T>) -> Self::Guard<'_, T> {
        RelockableGuard { mutex, held: ModelChecked::lock(mutex) }
    }

    fn wait<'a, T: Send>(on: &Self::Condvar, guard: Self::Guard<'a, T>) -> Self::Guard<'a, T> {
        let RelockableGuard { mutex, held } = guard;
        drop(held);
        RelockableGuard { mutex, held: ModelChecked::wait(on, ModelChecked::lock(mutex)) }
    }

    fn wait_timeout<'a, T: Send>(
        on: &Self::Condvar,
        guard: Self::Guard<'a, T>,
        _: Duration,
    ) -> Self::Guard<'a, T> {
        Self::wait(on, guard)
    }

    fn notify_all(on: &Self::Condvar) {
        ModelChecked::notify_all(on);
    }
}

#[test]
#[should_panic(expected = "deadlock")]
fn the_model_checker_finds_a_planted_lost_wake_up() {
    model_check::<LosesWakeUps>(&[&[1, 2], &[3, 4]], Order::RoundRobin);
}

#[test]
fn frames_keep_their_rate_however_late_each_is_drawn() {
    for fps in [30, 60, 240] {
        let mut now = Duration::ZERO;
        let mut frames = 0;
        while now < Duration::from_secs(3_600) {
            now = render_thread::next_tick(now, NonZeroU32::new(fps).unwrap())
                + Duration::from_millis(3);
            frames += 1;
        }
        assert_eq!(frames, 3_600 * fps);
    }
}

#[test]
fn ticks_that_a_slow_frame_overran_are_skipped() {
    let ten = NonZeroU32::new(10).unwrap();
    assert_eq!(
        render_thread::next_tick(Duration::from_millis(350), ten),
        Duration::from_millis(400)
    );
}

#[test]
fn a_paced_file_neither_drifts_nor_catches_up_in_a_burst() {
    let origin = Instant::now();
    let gap = Duration::from_millis(100);
    let at = |millis| origin + Duration::from_millis(millis);
    assert_eq!(input_thread::next_due(None, at(0), gap), at(100));
    assert_eq!(input_thread::next_due(Some(at(100)), at(101), gap), at(200));
    assert_eq!(input_thread::next_due(Some(at(200)), at(900), gap), at(900));
    assert_eq!(input_thread::next_due(Some(at(900)), at(900), gap), at(1_000));
}
