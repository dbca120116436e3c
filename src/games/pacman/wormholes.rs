//! Departure portals, arrival portals, and the wormholes that join them.
//!
//! A [`Network`] owns every link. [`DeparturePortal`], [`ArrivalPortal`] and [`Wormhole`] are small
//! `Copy` handles with an identity, which are read and changed through a borrow of the network.
//! So both directions of a link change in one call, and a set of wormholes that has been handed
//! out can neither be changed nor go stale.
//!
//! # Invariants
//!
//! These hold for every network between any two calls.
//!
//! 1. Each kind of portal is listed in reading order, and no two portals share a square. The
//!    lists never change.
//! 2. Wormholes are listed in the order added, and a wormhole's number is its place in that list.
//! 3. Every wormhole has exactly one departure portal and one arrival portal, both of this network.
//! 4. A wormhole is in a portal's set exactly when that portal is its end. A set is in the order
//!    of the wormholes' numbers, and has no repeats.
//!
//! A call that returns an error has changed nothing. A clone has the same portals and wormholes
//! as its original and is rewired on its own; a wormhole that is added to one of the two later is
//! foreign to the other.
//!
//! ```
//! use replay::game::Point;
//! use replay::games::pacman::wormholes::{ArrivalPortal, DeparturePortal, Network, WormholeError};
//!
//! let at = |row, column| Point { row, column };
//! let entrance = DeparturePortal::new(at(0, 0));
//! let near = ArrivalPortal::new(at(0, 5));
//! let far = ArrivalPortal::new(at(9, 9));
//! let mut network = Network::new([entrance], [near, far])?;
//!
//! let wormhole = network.add_wormhole(entrance, near)?;
//! wormhole.set_arrival(&mut network, far)?;
//! assert_eq!(far.wormholes(&network)?, [wormhole]);
//! assert_eq!(near.wormholes(&network)?, []);
//!
//! let stranger = ArrivalPortal::new(at(9, 9));
//! assert_eq!(network.add_wormhole(entrance, stranger), Err(WormholeError::ForeignArrival));
//! # Ok::<(), WormholeError>(())
//! ```

mod set;

use std::sync::atomic::{AtomicU64, Ordering};

use self::set::WormholeSet;
use crate::game::Point;

/// Tells apart handles that are otherwise alike. It is only ever compared, so it enters no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Identity(u64);

impl Identity {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Why a call was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WormholeError {
    /// A list of portals is not in reading order.
    #[error("the portals are not in reading order")]
    OutOfOrder,
    /// Two portals stand on one square.
    #[error("two portals stand on row {}, column {}", .0.row, .0.column)]
    SharedSquare(Point),
    /// The departure portal is not one of this network's.
    #[error("the departure portal belongs to another maze")]
    ForeignDeparture,
    /// The arrival portal is not one of this network's.
    #[error("the arrival portal belongs to another maze")]
    ForeignArrival,
    /// The wormhole is not one of this network's.
    #[error("the wormhole belongs to another maze")]
    ForeignWormhole,
}

/// A square from which wormholes lead away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeparturePortal {
    square: Point,
    identity: Identity,
}

impl DeparturePortal {
    /// A new portal on `square`. It equals its copies and no other portal.
    pub fn new(square: Point) -> Self {
        Self { square, identity: Identity::fresh() }
    }

    /// The square on which it was created.
    pub fn square(self) -> Point {
        self.square
    }

    /// Exactly the wormholes of `network` that leave from it, by rising number.
    ///
    /// # Errors
    /// If it is not a portal of `network`.
    pub fn wormholes(self, network: &Network) -> Result<&[Wormhole], WormholeError> {
        Ok(network.leaving[network.departure_number(self)?].as_slice())
    }
}

/// A square to which wormholes lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArrivalPortal {
    square: Point,
    identity: Identity,
}

impl ArrivalPortal {
    /// A new portal on `square`. It equals its copies and no other portal.
    pub fn new(square: Point) -> Self {
        Self { square, identity: Identity::fresh() }
    }

    /// The square on which it was created.
    pub fn square(self) -> Point {
        self.square
    }

    /// Exactly the wormholes of `network` that lead to it, by rising number.
    ///
    /// # Errors
    /// If it is not a portal of `network`.
    pub fn wormholes(self, network: &Network) -> Result<&[Wormhole], WormholeError> {
        Ok(network.entering[network.arrival_number(self)?].as_slice())
    }
}

/// A link from one departure portal to one arrival portal, made by [`Network::add_wormhole`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wormhole {
    number: usize,
    identity: Identity,
}

impl Wormhole {
    /// Its place among its network's [`wormholes`](Network::wormholes). Rewiring never changes it.
    pub fn number(self) -> usize {
        self.number
    }

    /// The portal that it leaves from.
    ///
    /// # Errors
    /// If it is not a wormhole of `network`.
    pub fn departure(self, network: &Network) -> Result<DeparturePortal, WormholeError> {
        Ok(network.departures[network.ends_of(self)?.departure])
    }

    /// The portal that it leads to.
    ///
    /// # Errors
    /// If it is not a wormhole of `network`.
    pub fn arrival(self, network: &Network) -> Result<ArrivalPortal, WormholeError> {
        Ok(network.arrivals[network.ends_of(self)?.arrival])
    }

    /// Makes it leave from `portal`.
    ///
    /// Afterwards it is in the set of `portal` and of no other departure portal. Its arrival
    /// portal and all other wormholes are as before; if it already left from `portal`, everything is.
    ///
    /// # Errors
    /// If it or `portal` is not of `network`.
    pub fn set_departure(
        self,
        network: &mut Network,
        portal: DeparturePortal,
    ) -> Result<(), WormholeError> {
        let old = network.ends_of(self)?.departure;
        let new = network.departure_number(portal)?;
        network.leaving[old].remove(self);
        network.leaving[new].insert(self);
        network.ends[self.number].departure = new;
        Ok(())
    }

    /// Makes it lead to `portal`.
    ///
    /// Afterwards it is in the set of `portal` and of no other arrival portal. Its departure
    /// portal and all other wormholes are as before; if it already led to `portal`, everything is.
    ///
    /// # Errors
    /// If it or `portal` is not of `network`.
    pub fn set_arrival(
        self,
        network: &mut Network,
        portal: ArrivalPortal,
    ) -> Result<(), WormholeError> {
        let old = network.ends_of(self)?.arrival;
        let new = network.arrival_number(portal)?;
        network.entering[old].remove(self);
        network.entering[new].insert(self);
        network.ends[self.number].arrival = new;
        Ok(())
    }
}

/// The numbers of a wormhole's two portals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ends {
    pub(super) departure: usize,
    pub(super) arrival: usize,
}

/// The portals of one maze and the wormholes between them. The [module](self) gives its
/// invariants and an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// By strictly rising square.
    departures: Vec<DeparturePortal>,
    /// By strictly rising square, none of which is a departure portal's.
    arrivals: Vec<ArrivalPortal>,
    /// `wormholes[w].number == w`.
    wormholes: Vec<Wormhole>,
    /// One for each wormhole, with valid indexes into `departures` and `arrivals`.
    ends: Vec<Ends>,
    /// One for each departure: `leaving[d]` holds `wormholes[w]` iff `ends[w].departure == d`.
    leaving: Vec<WormholeSet>,
    /// One for each arrival: `entering[a]` holds `wormholes[w]` iff `ends[w].arrival == a`.
    entering: Vec<WormholeSet>,
}

impl Network {
    /// A network with exactly these portals, and no wormholes.
    ///
    /// # Errors
    /// If a list is not in reading order, or two portals of whatever kind share a square.
    pub fn new(
        departures: impl IntoIterator<Item = DeparturePortal>,
        arrivals: impl IntoIterator<Item = ArrivalPortal>,
    ) -> Result<Self, WormholeError> {
        let departures = Vec::from_iter(departures);
        let arrivals = Vec::from_iter(arrivals);
        let departure_squares = departures.iter().map(|portal| portal.square);
        let arrival_squares = arrivals.iter().map(|portal| portal.square);
        if !departure_squares.clone().is_sorted() || !arrival_squares.clone().is_sorted() {
            return Err(WormholeError::OutOfOrder);
        }
        let mut squares: Vec<Point> = departure_squares.chain(arrival_squares).collect();
        squares.sort();
        if let Some(pair) = squares.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(WormholeError::SharedSquare(pair[0]));
        }
        Ok(Self {
            leaving: vec![WormholeSet::default(); departures.len()],
            entering: vec![WormholeSet::default(); arrivals.len()],
            departures,
            arrivals,
            wormholes: Vec::new(),
            ends: Vec::new(),
        })
    }

    /// Its departure portals, in reading order.
    pub fn departure_portals(&self) -> &[DeparturePortal] {
        &self.departures
    }

    /// Its arrival portals, in reading order.
    pub fn arrival_portals(&self) -> &[ArrivalPortal] {
        &self.arrivals
    }

    /// Its wormholes, in the order added.
    pub fn wormholes(&self) -> &[Wormhole] {
        &self.wormholes
    }

    /// Creates a wormhole from `departure` to `arrival`, even if one joins them already.
    ///
    /// Afterwards it is the last of [`wormholes`](Self::wormholes) and of both portals' sets.
    /// Everything else is as before.
    ///
    /// # Errors
    /// If either portal is not of this network.
    pub fn add_wormhole(
        &mut self,
        departure: DeparturePortal,
        arrival: ArrivalPortal,
    ) -> Result<Wormhole, WormholeError> {
        let departure = self.departure_number(departure)?;
        let arrival = self.arrival_number(arrival)?;
        let wormhole = Wormhole { number: self.wormholes.len(), identity: Identity::fresh() };
        self.wormholes.push(wormhole);
        self.ends.push(Ends { departure, arrival });
        self.leaving[departure].insert(wormhole);
        self.entering[arrival].insert(wormhole);
        Ok(wormhole)
    }

    /// The ends of each wormhole, as a file numbers them.
    pub(super) fn wiring(&self) -> &[Ends] {
        &self.ends
    }

    /// Where each wormhole that leaves from `square` leads.
    pub(super) fn destinations(&self, square: Point) -> impl ExactSizeIterator<Item = Point> {
        let leaving =
            self.departure_on(square).map_or(&[][..], |number| self.leaving[number].as_slice());
        leaving.iter().map(|wormhole| self.arrivals[self.ends[wormhole.number].arrival].square)
    }

    /// Where each wormhole that leads to `square` comes from.
    pub(super) fn origins(&self, square: Point) -> impl Iterator<Item = Point> {
        let entering =
            self.arrival_on(square).map_or(&[][..], |number| self.entering[number].as_slice());
        entering.iter().map(|wormhole| self.departures[self.ends[wormhole.number].departure].square)
    }

    fn departure_on(&self, square: Point) -> Option<usize> {
        self.departures.binary_search_by_key(&square, |own| own.square).ok()
    }

    fn arrival_on(&self, square: Point) -> Option<usize> {
        self.arrivals.binary_search_by_key(&square, |own| own.square).ok()
    }

    fn departure_number(&self, portal: DeparturePortal) -> Result<usize, WormholeError> {
        let number = self.departure_on(portal.square).filter(|&own| self.departures[own] == portal);
        number.ok_or(WormholeError::ForeignDeparture)
    }

    fn arrival_number(&self, portal: ArrivalPortal) -> Result<usize, WormholeError> {
        let number = self.arrival_on(portal.square).filter(|&own| self.arrivals[own] == portal);
        number.ok_or(WormholeError::ForeignArrival)
    }

    fn ends_of(&self, wormhole: Wormhole) -> Result<Ends, WormholeError> {
        if self.wormholes.get(wormhole.number) != Some(&wormhole) {
            return Err(WormholeError::ForeignWormhole);
        }
        Ok(self.ends[wormhole.number])
    }
}
