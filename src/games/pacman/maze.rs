//! Building a maze from a layout and its portals.

use std::sync::Arc;

use super::layout::{MazeTile, Square};
use super::rules::{PacMan, VisibleState};
use super::start_file;
use super::wormholes::{ArrivalPortal, DeparturePortal, Network, WormholeError};
use crate::game::Point;
use crate::support::limits::PACMAN_PORTALS;
use crate::support::text::{InputError, Source};

/// Why a layout and its portals make no maze.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// The layout is not the text of a maze.
    #[error(transparent)]
    Layout(#[from] InputError),
    /// The portals are out of order, or two share a square.
    #[error(transparent)]
    Portals(#[from] WormholeError),
    /// The layout has a `D` or an `A` of its own on this square.
    #[error("the layout has its own portal on row {}, column {}; leave that square empty", .0.row, .0.column)]
    PortalInLayout(Point),
    /// A portal stands on this square, which the layout does not have.
    #[error("the portal on row {}, column {} is outside the maze", .0.row, .0.column)]
    Outside(Point),
    /// A portal stands on this square, which holds a wall, food, a ghost or PacMan.
    #[error("the portal on row {}, column {} is not on an empty square", .0.row, .0.column)]
    Occupied(Point),
    /// There are more portals of one kind than a maze may have.
    #[error("the maze has more than the limit of {PACMAN_PORTALS} portals of one kind")]
    TooManyPortals,
}

impl PacMan {
    /// A maze with exactly these portals, and no wormholes.
    ///
    /// `layout` is the text of a `.maze` file without portals. Each list of portals is in reading
    /// order, and each portal stands on an empty square of its own. The portals that are passed
    /// in are the maze's own from then on, so wormholes can be added between them.
    ///
    /// ```
    /// use replay::game::Point;
    /// use replay::games::pacman::PacMan;
    /// use replay::games::pacman::wormholes::{ArrivalPortal, DeparturePortal};
    /// use replay::prelude::*;
    ///
    /// let departure = DeparturePortal::new(Point { row: 0, column: 2 });
    /// let arrival = ArrivalPortal::new(Point { row: 0, column: 4 });
    /// let layout = Source::new("layout", "#P # .#");
    /// let mut game = PacMan::from_layout(&layout, [departure], [arrival])?;
    /// game.add_wormhole(departure, arrival)?;
    /// assert_eq!(game.start_text(), "wormhole = 0 0\n#PD#A.#\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the layout or a portal is not as described.
    pub fn from_layout(
        layout: &Source,
        departures: impl IntoIterator<Item = DeparturePortal>,
        arrivals: impl IntoIterator<Item = ArrivalPortal>,
    ) -> Result<Self, MazeError> {
        let mut game = start_file::read(layout)?;
        game.scene.place_portals(Network::new(departures, arrivals)?)?;
        Ok(game)
    }
}

impl VisibleState {
    fn place_portals(&mut self, network: Network) -> Result<(), MazeError> {
        let is_portal = |tile: &MazeTile| matches!(tile, MazeTile::Departure | MazeTile::Arrival);
        if let Some(square) = self.tiles.iter().position(is_portal) {
            return Err(MazeError::PortalInLayout(self.layout.point(square as Square)));
        }
        let departures = network.departure_portals();
        let arrivals = network.arrival_portals();
        if departures.len().max(arrivals.len()) > PACMAN_PORTALS {
            return Err(MazeError::TooManyPortals);
        }
        for portal in departures {
            self.place(portal.square(), MazeTile::Departure)?;
        }
        for portal in arrivals {
            self.place(portal.square(), MazeTile::Arrival)?;
        }
        self.network = Arc::new(network);
        Ok(())
    }

    fn place(&mut self, point: Point, portal: MazeTile) -> Result<(), MazeError> {
        if point.row >= self.layout.height() || point.column >= self.layout.width() {
            return Err(MazeError::Outside(point));
        }
        let square = self.layout.square(point);
        let has_ghost = self.ghosts.iter().any(|ghost| ghost.square == square);
        if self.tile(square) != MazeTile::Empty || square == self.pacman || has_ghost {
            return Err(MazeError::Occupied(point));
        }
        self.tiles[square as usize] = portal;
        Ok(())
    }
}
