//! The wormholes API, as a user of the library sees it.

use replay::game::{Point, StateHash};
use replay::games::pacman::wormholes::{
    ArrivalPortal, DeparturePortal, Network, Wormhole, WormholeError,
};
use replay::games::pacman::{Action, Direction, MazeError, PacMan};
use replay::prelude::*;

use crate::support::assert_mentions;

const PORTALS: usize = 3;

fn at(row: usize, column: usize) -> Point {
    Point { row, column }
}

/// Every such network has its portals on the same squares.
fn network() -> Network {
    let departures = (0..PORTALS).map(|column| DeparturePortal::new(at(0, column)));
    let arrivals = (0..PORTALS).map(|column| ArrivalPortal::new(at(1, column)));
    Network::new(departures, arrivals).unwrap()
}

/// A wormhole as a network should hold it. The tests' model keeps only this direction.
struct Link {
    wormhole: Wormhole,
    departure: DeparturePortal,
    arrival: ArrivalPortal,
}

fn assert_agrees(network: &Network, model: &[Link]) {
    assert_eq!(network.wormholes().len(), model.len());
    for (number, link) in model.iter().enumerate() {
        assert_eq!(network.wormholes()[number], link.wormhole);
        assert_eq!(link.wormhole.number(), number);
        assert_eq!(link.wormhole.departure(network), Ok(link.departure));
        assert_eq!(link.wormhole.arrival(network), Ok(link.arrival));
    }
    for &portal in network.departure_portals() {
        let leaving = model.iter().filter(|link| link.departure == portal);
        let expected: Vec<_> = leaving.map(|link| link.wormhole).collect();
        assert_eq!(portal.wormholes(network).unwrap(), expected);
    }
    for &portal in network.arrival_portals() {
        let entering = model.iter().filter(|link| link.arrival == portal);
        let expected: Vec<_> = entering.map(|link| link.wormhole).collect();
        assert_eq!(portal.wormholes(network).unwrap(), expected);
    }
}

/// Tries a random operation on `network`, and if that succeeds, makes it in the `model` too. Any
/// of its arguments may be a part of the `foreign` link, and just then it must fail.
fn operate(network: &mut Network, model: &mut Vec<Link>, foreign: &Link, rng: &mut Rng) {
    // The last choice of each kind is the foreign one.
    let departure =
        *network.departure_portals().get(rng.below(PORTALS + 1)).unwrap_or(&foreign.departure);
    let arrival =
        *network.arrival_portals().get(rng.below(PORTALS + 1)).unwrap_or(&foreign.arrival);
    let place = rng.below(model.len() + 1);
    let wormhole = model.get(place).unwrap_or(foreign).wormhole;
    let is_own_departure = departure != foreign.departure;
    let is_own_arrival = arrival != foreign.arrival;
    let is_own_wormhole = place < model.len();
    let before = network.clone();
    match rng.below(3) {
        0 if is_own_departure && is_own_arrival => {
            let wormhole = network.add_wormhole(departure, arrival).unwrap();
            return model.push(Link { wormhole, departure, arrival });
        }
        1 if is_own_wormhole && is_own_departure => {
            model[place].departure = departure;
            return wormhole.set_departure(network, departure).unwrap();
        }
        2 if is_own_wormhole && is_own_arrival => {
            model[place].arrival = arrival;
            return wormhole.set_arrival(network, arrival).unwrap();
        }
        0 => assert!(network.add_wormhole(departure, arrival).is_err()),
        1 => assert!(wormhole.set_departure(network, departure).is_err()),
        _ => assert!(wormhole.set_arrival(network, arrival).is_err()),
    }
    assert_eq!(*network, before);
}

#[test]
fn random_operations_keep_both_directions_in_agreement() {
    let mut other = network();
    let departure = other.departure_portals()[0];
    let arrival = other.arrival_portals()[0];
    let wormhole = other.add_wormhole(departure, arrival).unwrap();
    let foreign = Link { wormhole, departure, arrival };
    for seed in 0..100 {
        println!("seed {seed}");
        let mut rng = Rng::new(seed);
        let mut network = network();
        let mut model = Vec::new();
        for _ in 0..60 {
            operate(&mut network, &mut model, &foreign, &mut rng);
            assert_agrees(&network, &model);
        }
    }
}

#[test]
fn setting_an_end_to_the_portal_that_it_has_changes_nothing() {
    let mut network = network();
    let departure = network.departure_portals()[1];
    let arrival = network.arrival_portals()[2];
    let first = network.add_wormhole(departure, arrival).unwrap();
    network.add_wormhole(departure, arrival).unwrap();
    let before = network.clone();
    first.set_departure(&mut network, departure).unwrap();
    first.set_arrival(&mut network, arrival).unwrap();
    assert_eq!(network, before);
}

#[test]
fn portals_out_of_reading_order_or_on_one_square_are_refused() {
    let departures = [at(1, 0), at(0, 5)].map(DeparturePortal::new);
    let arrivals = [at(1, 0), at(0, 5)].map(ArrivalPortal::new);
    assert_eq!(Network::new(departures, []), Err(WormholeError::OutOfOrder));
    assert_eq!(Network::new([], arrivals), Err(WormholeError::OutOfOrder));
    assert_eq!(Network::new([departures[0]; 2], []), Err(WormholeError::SharedSquare(at(1, 0))));
    assert_eq!(
        Network::new([departures[1]], [arrivals[1]]),
        Err(WormholeError::SharedSquare(at(0, 5)))
    );
}

#[test]
fn a_wormhole_added_to_a_clone_is_foreign_to_the_original() {
    let mut original = network();
    let mut clone = original.clone();
    let departure = original.departure_portals()[0];
    let arrival = original.arrival_portals()[0];
    original.add_wormhole(departure, arrival).unwrap();
    let added = clone.add_wormhole(departure, arrival).unwrap();
    assert_eq!(added.departure(&original), Err(WormholeError::ForeignWormhole));
}

#[test]
fn a_maze_takes_a_wormhole_between_its_own_portals_and_no_others() {
    let maze = Source::new("f", "#PD#D\nD#A.#\n");
    let mut game = PacMan::parse(&maze).unwrap();
    let twin = PacMan::parse(&maze).unwrap();
    let squares = game.network().departure_portals().iter().map(|portal| portal.square());
    assert_eq!(squares.collect::<Vec<_>>(), [at(0, 2), at(0, 4), at(1, 0)]);

    let departure = game.network().departure_portals()[0];
    let arrival = game.network().arrival_portals()[0];
    let foreign_departure = twin.network().departure_portals()[0];
    let foreign_arrival = twin.network().arrival_portals()[0];
    assert_eq!(game.add_wormhole(foreign_departure, arrival), Err(WormholeError::ForeignDeparture));
    assert_eq!(game.add_wormhole(departure, foreign_arrival), Err(WormholeError::ForeignArrival));
    game.add_wormhole(departure, arrival).unwrap();

    game.play(Seat::new(0), Action::Go(Direction::Right)).unwrap();
    assert_eq!(arrival.square(), at(1, 2));
    assert_eq!(game.board(), ["# D#D", "D#P.#"]);
}

#[test]
fn a_maze_built_from_a_layout_and_its_portals_is_the_maze_of_the_file() {
    let departures = [at(0, 2), at(1, 0)].map(DeparturePortal::new);
    let arrivals = [at(1, 2)].map(ArrivalPortal::new);
    let layout = Source::new("layout", "seed = 3\n#P #G\n # .#\n");
    let mut game = PacMan::from_layout(&layout, departures, arrivals).unwrap();
    assert_eq!(game.network().departure_portals(), departures);
    assert_eq!(game.network().arrival_portals(), arrivals);
    assert_eq!(game.network().wormholes(), []);

    game.add_wormhole(departures[0], arrivals[0]).unwrap();
    let file = Source::new("f", "seed = 3\nwormhole = 0 0\n#PD#G\nD#A.#\n");
    assert_eq!(game.start_text(), file.text());
    assert_eq!(StateHash::of(&game), StateHash::of(&PacMan::parse(&file).unwrap()));
    game.play(Seat::new(0), Action::Go(Direction::Right)).unwrap();
    assert_eq!(game.board()[1], "D#P.#");
}

#[test]
fn a_layout_refuses_portals_that_do_not_fit_it() {
    let refusal = |layout: &str, squares: &[Point]| {
        let arrivals = squares.iter().copied().map(ArrivalPortal::new);
        PacMan::from_layout(&Source::new("layout", layout), [], arrivals).unwrap_err()
    };
    for column in 0..5 {
        assert_eq!(refusal("#P.pG ", &[at(0, column)]), MazeError::Occupied(at(0, column)));
    }
    for outside in [at(0, 3), at(2, 0), at(usize::MAX, usize::MAX)] {
        assert_eq!(refusal("P. \n   ", &[outside]), MazeError::Outside(outside));
    }
    assert_eq!(refusal("P.D ", &[]), MazeError::PortalInLayout(at(0, 2)));
    assert_eq!(refusal("P.  ", &[at(0, 3), at(0, 2)]), WormholeError::OutOfOrder.into());
    assert_mentions(&refusal("P.x", &[]).to_string(), "layout:1:3 … character `x`");
    let too_many: Vec<Point> = (0..=65_536).map(|column| at(0, column)).collect();
    assert_eq!(refusal("P.", &too_many), MazeError::TooManyPortals);
}
