//! The requirements on a live game's threads, through the public traits.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::io;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;
use std::sync::{Arc, Barrier, Mutex};
use std::thread::{self, ThreadId};

use replay::games::sokoban::{Action, Sokoban};
use replay::prelude::*;
use replay::replay::{Frame, Input, InputSource, Live, Order, Played, Renderer, ReplayError};

use crate::support::assert_mentions;

const TWO_LANES: &str = "0\n#########\n#A...a.@#\n#B...b.@#\n#########\n";
const RIGHT: Input<Action> = Input::Act(Action::Right);
const LEFT: Input<Action> = Input::Act(Action::Left);
const ORDERS: [Order; 3] = [Order::RoundRobin, Order::FreeRace, Order::Seeded(1)];

struct Feed<F> {
    seat: Seat,
    next: F,
}

impl<F: FnMut() -> Input<Action> + Send> InputSource<Sokoban> for Feed<F> {
    fn seat(&self) -> Seat {
        self.seat
    }

    fn next_input(&mut self) -> Input<Action> {
        (self.next)()
    }
}

type BoxedSource<'a> = Box<dyn InputSource<Sokoban> + 'a>;

fn feed<'a>(seat: u8, next: impl FnMut() -> Input<Action> + Send + 'a) -> BoxedSource<'a> {
    Box::new(Feed { seat: Seat::new(seat), next })
}

/// A source that must not be asked for more than these inputs.
fn exactly(seat: u8, inputs: &[Input<Action>]) -> BoxedSource<'_> {
    let mut inputs = inputs.iter();
    feed(seat, move || *inputs.next().expect("asked for an input too many"))
}

struct Draw<F> {
    draw: F,
}

impl<F: Fn(&Frame<Sokoban>) -> io::Result<()> + Sync> Renderer<Sokoban> for Draw<F> {
    fn draw(&self, frame: &Frame<Sokoban>) -> io::Result<()> {
        (self.draw)(frame)
    }
}

fn start() -> Sokoban {
    Sokoban::parse(&Source::new("lanes.map", TWO_LANES)).unwrap()
}

fn play(
    fps: u32,
    sources: Vec<BoxedSource>,
    order: &Order,
    draw: impl Fn(&Frame<Sokoban>) -> io::Result<()> + Sync,
) -> Result<Played<Sokoban>, ReplayError> {
    Live::new(NonZeroU32::new(fps).unwrap()).play(&start(), sources, order, &Draw { draw })
}

/// Counts a thread as ended when its thread-local values are dropped.
struct Farewell {
    ended: Arc<AtomicUsize>,
}

impl Drop for Farewell {
    fn drop(&mut self) {
        self.ended.fetch_add(1, Ordering::SeqCst);
    }
}

#[test]
fn each_source_and_the_renderer_have_a_thread_and_all_are_joined() {
    thread_local!(static FAREWELL: OnceCell<Farewell> = const { OnceCell::new() });
    for order in ORDERS {
        let threads = Mutex::new(HashSet::<ThreadId>::new());
        let ended = Arc::default();
        let sign = || {
            threads.lock().unwrap().insert(thread::current().id());
            FAREWELL.with(|farewell| {
                farewell.get_or_init(|| Farewell { ended: Arc::clone(&ended) });
            });
        };
        let source = |seat| {
            feed(seat, move || {
                sign();
                Input::Exit
            })
        };
        let draw = |_: &Frame<Sokoban>| {
            sign();
            Ok(())
        };
        play(60, vec![source(0), source(1)], &order, draw).unwrap();
        let threads = threads.into_inner().unwrap();
        assert_eq!(threads.len(), 3);
        assert_eq!(ended.load(Ordering::SeqCst), 3);
        assert!(!threads.contains(&thread::current().id()));
    }
}

#[test]
fn the_start_is_drawn_before_any_action_and_the_end_after_the_last() {
    for order in ORDERS {
        let frames = Mutex::new(Vec::new());
        let mut inputs = [RIGHT, RIGHT, Input::Exit].into_iter();
        let source = feed(0, || {
            assert!(!frames.lock().unwrap().is_empty(), "asked before the first frame");
            inputs.next().unwrap()
        });
        let draw = |frame: &Frame<Sokoban>| {
            frames.lock().unwrap().push((frame.game.board(), frame.ending));
            Ok(())
        };
        let played = play(1, vec![source], &order, draw).unwrap();
        let frames = frames.into_inner().unwrap();
        assert_eq!(frames.first(), Some(&(start().board(), None)));
        assert_eq!(frames.last(), Some(&(played.game().board(), Some(Ending::UNFINISHED))));
        assert_eq!(played.game().board()[1], "#..A.a.@#");
    }
}

#[test]
fn files_of_unequal_length_keep_their_order_and_nothing_is_asked_after_an_exit() {
    for order in ORDERS {
        // Any other order of the long file would walk into the wall.
        let long = [RIGHT, LEFT, RIGHT, LEFT, RIGHT, Input::Exit];
        let sources = vec![exactly(0, &long), exactly(1, &[RIGHT, Input::Exit])];
        let played = play(60, sources, &order, |_| Ok(())).unwrap();
        assert_eq!(played.schedule().len(), 8);
        assert_eq!(played.rejected(), 0);
        if order == Order::RoundRobin {
            assert_eq!(played.schedule().to_string(), "ABABAAAA");
        }
    }
}

#[test]
fn nothing_is_processed_after_the_win() {
    let sources = vec![exactly(0, &[RIGHT; 5]), exactly(1, &[RIGHT; 5])];
    let played = play(60, sources, &Order::RoundRobin, |_| Ok(())).unwrap();
    assert_eq!(played.ending().outcome(), Outcome::Won);
    assert_eq!(played.schedule().len(), 10);

    let endless = vec![feed(0, || RIGHT), feed(1, || RIGHT)];
    let played = play(60, endless, &Order::FreeRace, |_| Ok(())).unwrap();
    assert_eq!(played.schedule().len() as u64 - played.rejected(), 10);
}

#[test]
fn racing_sources_are_asked_at_the_same_time() {
    let both = Barrier::new(2);
    let source = |seat| {
        feed(seat, || {
            both.wait();
            Input::Exit
        })
    };
    let played = play(60, vec![source(0), source(1)], &Order::FreeRace, |_| Ok(()));
    assert_eq!(played.unwrap().schedule().len(), 2);
}

#[test]
fn play_goes_on_while_the_renderer_is_stuck_in_a_frame() {
    let (in_frame, frame_begun) = channel();
    let (played_on, has_played) = channel();
    let has_played = Mutex::new(has_played);
    let draw = |frame: &Frame<Sokoban>| {
        if frame.number == 1 {
            in_frame.send(()).unwrap();
            has_played.lock().unwrap().recv().unwrap();
        }
        Ok(())
    };
    let mut asked = 0;
    let source = feed(0, move || {
        asked += 1;
        match asked {
            1 => {
                frame_begun.recv().unwrap();
                RIGHT
            }
            2 => RIGHT,
            _ => {
                played_on.send(()).unwrap();
                Input::Exit
            }
        }
    });
    assert_eq!(play(1_000, vec![source], &Order::RoundRobin, draw).unwrap().schedule().len(), 3);
}

#[test]
fn a_panic_in_any_thread_is_an_error_and_not_a_hang() {
    for order in ORDERS {
        let sources = vec![feed(0, || LEFT), feed(1, || panic!("planted"))];
        let error = play(60, sources, &order, |_| Ok(())).unwrap_err();
        assert_mentions(&error.to_string(), "input B … panicked … planted");

        let error = play(60, vec![feed(0, || LEFT)], &order, |_| panic!("planted")).unwrap_err();
        assert_mentions(&error.to_string(), "renderer … panicked … planted");
    }
}

#[test]
fn a_renderer_that_fails_ends_an_endless_game() {
    let draw = |frame: &Frame<Sokoban>| match frame.number {
        0 => Ok(()),
        _ => Err(io::ErrorKind::BrokenPipe.into()),
    };
    let error = play(1_000, vec![feed(0, || LEFT)], &Order::RoundRobin, draw).unwrap_err();
    assert!(matches!(error, ReplayError::Io(error) if error.kind() == io::ErrorKind::BrokenPipe));
}

#[test]
fn a_schedule_that_the_sources_cannot_follow_is_an_error() {
    let sources = vec![exactly(0, &[Input::Exit]), exactly(1, &[Input::Exit])];
    let error = play(60, sources, &Order::Fixed("AA".parse().unwrap()), |_| Ok(())).unwrap_err();
    assert_mentions(&error.to_string(), "step 2 … is A … only B");
}
