use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::*;
use crate::game::{Cell, Grid, Ground, Piece, Point, Shape, Tint};
use crate::support::rng::Rng;
use crate::terminal::screen::board::{Camera, Highlights};

const GROUNDS: [Ground; 6] =
    [Ground::Void, Ground::Wall, Ground::Goal, Ground::Light, Ground::Zone, Ground::Departure];
const SHAPES: [Shape; 10] = [
    Shape::Token,
    Shape::Crate,
    Shape::Figure('♞'),
    Shape::Figure('x'),
    Shape::Flat,
    Shape::Standing,
    Shape::Dot,
    Shape::Pellet,
    Shape::Eater,
    Shape::Ghost,
];

fn any_grid(rng: &mut Rng) -> Grid {
    let longest = *rng.pick(&[3, 8, 60]).unwrap();
    let height = 1 + rng.below(longest);
    let width = 1 + rng.below(longest);
    let grid = Grid::new(height, width, |_| {
        let piece = Piece::new('p', *rng.pick(&SHAPES).unwrap(), Tint::Owner(rng.below(30) as u8));
        Cell::new(*rng.pick(&GROUNDS).unwrap(), '.').holding(vec![piece; rng.below(5)])
    });
    if rng.below(2) == 0 { grid } else { grid.labelled(1..=height, 100..100 + width) }
}

#[test]
fn any_grid_in_any_window_keeps_its_focus_within_reach_of_the_mouse() {
    let mut drawn = 0;
    for seed in 0..1_000 {
        let mut rng = Rng::new(seed);
        let grid = any_grid(&mut rng);
        let focus = Point { row: rng.below(grid.height()), column: rng.below(grid.width()) };
        let mut camera = Camera::new();
        camera.focus = focus;
        camera.is_flipped = rng.below(2) == 0;
        let largest = *rng.pick(&[8, 50, 110]).unwrap();
        let backend = TestBackend::new(rng.below(largest) as u16, rng.below(largest / 2) as u16);
        let theme = *rng.pick(&[Theme::Colour, Theme::Plain]).unwrap();
        let highlights = Highlights { cursor: Some(focus), ..Highlights::default() };
        let page = ScreenLayout {
            board: BoardPicture {
                grid: &grid,
                highlights,
                camera: &mut camera,
                is_pointed_at: rng.below(2) == 0,
            },
            panel: wrapped(&"word ".repeat(rng.below(200)), 20, Style::new()),
            log: vec![Line::from("move"); rng.below(50)],
            log_focus: rng.below(60),
            summary: Line::from("summary"),
            message: Line::from("long ".repeat(rng.below(30))),
            hints: vec![hint("q", "quit"); 20],
        };
        let mut terminal = Terminal::new(backend).unwrap();
        let frame = &mut terminal.get_frame();
        let board = page.draw(frame, theme).board;
        draw_box(frame, "Title", vec![Line::from("text"); rng.below(40)], rng.below(40), theme);
        if !board.is_empty() {
            assert!(frame.area().positions().any(|at| board.point_at(at) == Some(focus)), "{seed}");
            drawn += 1;
        }
    }
    assert!((400..1_000).contains(&drawn), "{drawn}");
}
