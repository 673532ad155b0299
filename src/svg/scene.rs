//! What a picture shows, in the same terms for every kind of board.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use super::{TooLarge, at_most};
use crate::{
    Board, Cell, ExchangeBoard, Grid, GridBoard, KlotskiBoard, Labels, Metric, Piece, Side,
    SlidingBoard, Solution, Tile,
};

/// Right and down, in cells or in pixels.
pub type Point = (i32, i32);
pub type Cells = BTreeSet<Point>;

/// The side of a cell in pixels.
pub const CELL: i32 = 60;

pub const RED: &str = "#c8402f";
const BLUE: &str = "#35688f";
const GREEN: &str = "#3b7d5f";
const OCHRE: &str = "#b07a22";
const PLUM: &str = "#7d5590";

/// A piece, or its place in the goal.
#[derive(Debug)]
pub struct Figure {
    pub cells: Cells,
    pub label: String,
    pub colour: &'static str,
}

#[derive(Debug)]
pub struct Motion {
    /// An index of [`Scene::pieces`].
    pub piece: usize,
    /// The corners of its path, in pixels from where the piece stands at the start.
    pub path: Vec<Point>,
}

#[derive(Debug, Default)]
pub struct Scene {
    /// In cells.
    pub size: Point,
    /// The cells that are not walls.
    pub floor: Cells,
    pub doors: Cells,
    pub has_exit: bool,
    /// Whether the pieces are discs that jump, with a row of headroom above them.
    pub is_row: bool,
    pub goal: Vec<Figure>,
    pub pieces: Vec<Figure>,
    pub motions: Vec<Motion>,
    pub metric: Metric,
}

impl Scene {
    pub fn of<B: Stage>(solution: &Solution<B>, labels: &Labels) -> Result<Self, TooLarge> {
        at_most(20_000, "moves", solution.len())?;
        Ok(Self { metric: solution.metric(), ..B::scene(solution, labels)? })
    }

    /// The radius of a piece's corners.
    pub fn roundness(&self) -> i32 {
        if self.is_row { CELL / 2 } else { 12 }
    }

    fn on_grid(solution: &Solution<impl GridBoard>, labels: &Labels, goal: &[Piece]) -> Self {
        let grid = solution.start().grid();
        let pieces = grid.pieces();
        let figure = |piece: &Piece| {
            let is_wanted = goal.iter().any(|target| target.name() == piece.name());
            let tall = piece.offsets().any(|(down, _)| down != 0);
            let colour = match (tall, piece.offsets().any(|(_, right)| right != 0)) {
                // Red tells nothing when nearly all pieces must arrive.
                _ if is_wanted && 2 * goal.len() <= pieces.len() + 1 => RED,
                (false, false) => OCHRE,
                (false, true) => GREEN,
                (true, false) => BLUE,
                (true, true) => PLUM,
            };
            let cells = piece.cells().iter().map(point).collect();
            Figure { cells, label: labels.get(piece.name()), colour }
        };
        let index_of = BTreeMap::from_iter(pieces.iter().map(Piece::name).zip(0..));
        let motions = solution.moves().iter().map(|step| {
            let piece: usize = index_of[&step.piece()];
            let (left, top) = point(&pieces[piece].anchor());
            let turns = step
                .path()
                .array_windows()
                .filter(|[a, _, c]| a == c || (a.row != c.row && a.column != c.column));
            let corners = [step.from()].into_iter().chain(turns.map(|turn| turn[1]));
            let path = corners.chain([step.to()]).map(|cell| point(&cell));
            Motion {
                piece,
                path: path.map(|(x, y)| ((x - left) * CELL, (y - top) * CELL)).collect(),
            }
        });
        let floor = grid.tiles().filter(|&(_, tile)| tile != Tile::Wall);
        Self {
            size: (grid.width() as i32, grid.height() as i32),
            floor: floor.map(|(cell, _)| point(&cell)).collect(),
            goal: goal.iter().map(figure).collect(),
            pieces: pieces.iter().map(figure).collect(),
            motions: motions.collect(),
            ..Self::default()
        }
    }
}

fn point(cell: &Cell) -> Point {
    (cell.column.into(), cell.row.into())
}

/// Seals [`Drawable`](super::Drawable).
pub trait Stage: Board {
    fn scene(solution: &Solution<Self>, labels: &Labels) -> Result<Scene, TooLarge>;
}

impl Stage for KlotskiBoard {
    fn scene(solution: &Solution<Self>, labels: &Labels) -> Result<Scene, TooLarge> {
        // A solution does not record its goal, but its last move is one that the goal needs.
        let mut goal = solution.boards().last().map_or_default(|end| end.pieces());
        goal.retain(|piece| {
            (piece.cells().len(), piece.anchor()) == (4, Self::EXIT)
                && solution.moves().last().is_some_and(|last| last.piece() == piece.name())
        });
        let scene = Scene::on_grid(solution, labels, &goal);
        Ok(Scene { has_exit: !goal.is_empty(), goal: Vec::new(), ..scene })
    }
}

impl Stage for SlidingBoard {
    fn scene(solution: &Solution<Self>, labels: &Labels) -> Result<Scene, TooLarge> {
        let doors = solution.start().doors().iter().map(point).collect();
        // `solve_until` may lead somewhere else than the board's own goal.
        let solved = solution.boards().last().filter(Self::is_solved);
        let goal = solved.map_or_default(|end| end.goal().pieces());
        Ok(Scene { doors, ..Scene::on_grid(solution, labels, &goal) })
    }
}

impl Stage for ExchangeBoard {
    fn scene(solution: &Solution<Self>, labels: &Labels) -> Result<Scene, TooLarge> {
        /// Half a jump: hundredths of the way along, and pixels up.
        const RISE: [Point; 5] = [(0, 0), (3, 26), (13, 48), (30, 61), (50, 65)];
        let cells = solution.start().cells();
        at_most(Grid::MAX_SIDE.pow(2), "cells", cells.len())?;
        let figure = |(cell, x): (&Option<Side>, i32)| {
            let (name, colour) = [('A', RED), ('B', BLUE)][(*cell)? as usize];
            Some(Figure { cells: [(x, 1)].into(), label: labels.get(name), colour })
        };
        let figures = |cells: &[_]| Vec::from_iter(cells.iter().zip(0..).filter_map(figure));
        let homes = Vec::from_iter((0..cells.len()).filter(|&at| cells[at].is_some()));
        let mut piece_on = Vec::from_iter((0..cells.len()).map(|at| homes.binary_search(&at)));
        let motions = solution.moves().iter().map(|step| {
            piece_on.swap(step.from(), step.to());
            let piece = piece_on[step.to()].expect("a solution holds only legal moves");
            let [from, to] =
                [step.from(), step.to()].map(|x| (x as i32 - homes[piece] as i32) * CELL);
            let fall = RISE.into_iter().rev().skip(1).map(|(along, up)| (100 - along, up));
            let arc = RISE.into_iter().chain(fall).filter(|&(_, up)| step.is_jump() || up == 0);
            let path = arc.map(|(along, up)| (from + (to - from) * along / 100, -up));
            Motion { piece, path: path.collect() }
        });
        let width = cells.len() as i32;
        Ok(Scene {
            size: (width, 2),
            floor: (0..width).flat_map(|x| [(x, 0), (x, 1)]).collect(),
            is_row: true,
            goal: solution.start().goal().map_or_default(figures),
            pieces: figures(cells),
            motions: motions.collect(),
            ..Scene::default()
        })
    }
}
