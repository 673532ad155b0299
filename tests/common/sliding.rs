//! Sliding puzzles, as both the library and the twin hold them.

use huarongdao::{Cell, Grid, SlidingBoard, Tile, parse_doors};

use super::twin::{self, Twin};

/// A puzzle in the notation of the tables. `flags` holds `rails`, `doors=…`, both or neither.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub start: String,
    pub board: SlidingBoard,
    pub twin: Twin,
}

impl Puzzle {
    pub fn new(start: &str, goal: &str, flags: &str) -> Self {
        let doors =
            flags.split_once("doors=").map_or(Vec::new(), |(_, doors)| parse_doors(doors).unwrap());
        Self::with_rules(start, goal, flags.contains("rails"), &doors)
    }

    pub fn with_rules(start: &str, goal: &str, rails: bool, doors: &[Cell]) -> Self {
        let board = SlidingBoard::new(&grid(start), &grid(goal)).unwrap();
        let board = if rails { board.with_rails() } else { board };
        let board = board.with_doors(doors.iter().copied()).unwrap();
        let doors = doors.iter().map(|door| (door.row.into(), door.column.into())).collect();
        Self { start: start.into(), board, twin: Twin { rails, doors, ..Twin::new(goal) } }
    }
}

/// Reads one character a cell, with no guessing.
pub fn grid(text: &str) -> Grid {
    let rows = twin::parse(text);
    let tiles = rows.concat().into_iter().map(|symbol| match symbol {
        '.' => Tile::Empty,
        '#' => Tile::Wall,
        name => Tile::Piece(name),
    });
    Grid::new(rows[0].len(), tiles.collect()).unwrap()
}

/// A square board whose 2x2 must cross from corner to corner, past `idle` soldiers that are strewn
/// about it. Two more soldiers stand on the target, and a row of dominoes bars the way.
pub fn open_board(side: usize, idle: usize) -> Puzzle {
    let mut names = '\u{4e00}'..;
    let (mut start, mut goal) = (vec![vec!['.'; side]; side], vec![vec!['.'; side]; side]);
    for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        (start[row][column], goal[side - 1 - row][side - 1 - column]) = ('A', 'A');
    }
    start[side / 2].chunks_mut(2).for_each(|domino| domino.fill(names.next().unwrap()));
    start[side - 1][side - 2..].fill_with(|| names.next().unwrap());
    let strewn = (1..).map(|nth| nth * 389 % (side * side)).map(|cell| (cell / side, cell % side));
    let free: Vec<_> =
        strewn.filter(|&(row, column)| start[row][column] == '.').take(idle).collect();
    free.into_iter().for_each(|(row, column)| start[row][column] = names.next().unwrap());
    Puzzle::new(&twin::print(&start), &twin::print(&goal), "")
}
