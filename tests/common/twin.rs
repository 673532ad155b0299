//! The slow, obvious twin of every sliding search. It moves letters about a grid, and shares no
//! code with the library.

use std::collections::{HashSet, VecDeque};

use huarongdao::{GridBoard, Metric, Solution, Tile};

pub const EXIT: &str = "..../..../..../.AA./.AA.";
const DIRECTIONS: [Place; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub type Rows = Vec<Vec<char>>;
/// A row and a column.
pub type Place = (isize, isize);

pub fn parse(grid: &str) -> Rows {
    grid.split(['/', '\n']).map(|row| row.chars().collect()).collect()
}

pub fn rows_of(board: &impl GridBoard) -> Rows {
    let symbol = |tile: &Tile| match *tile {
        Tile::Empty => '.',
        Tile::Wall => '#',
        Tile::Piece(name) => name,
    };
    board.grid().rows().map(|row| row.iter().map(symbol).collect()).collect()
}

pub fn print(rows: &Rows) -> String {
    rows.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
}

fn cells(rows: &Rows) -> impl Iterator<Item = (Place, char)> {
    (0..).zip(rows).flat_map(|(r, row)| (0..).zip(row).map(move |(c, &name)| ((r, c), name)))
}

fn cells_of(rows: &Rows, piece: char) -> Vec<Place> {
    cells(rows).filter(|&(_, name)| name == piece).map(|(place, _)| place).collect()
}

fn names(rows: &Rows) -> Vec<char> {
    let mut seen = HashSet::from(['.', '#']);
    cells(rows).map(|(_, name)| name).filter(|&name| seen.insert(name)).collect()
}

/// The rules of one puzzle.
#[derive(Clone, Debug)]
pub struct Twin {
    pub goal: Rows,
    pub rails: bool,
    pub doors: Vec<Place>,
}

impl Twin {
    pub fn new(goal: &str) -> Self {
        Self { goal: parse(goal), rails: false, doors: Vec::new() }
    }

    pub fn is_solved(&self, rows: &Rows) -> bool {
        let mut both = self.goal.iter().flatten().zip(rows.iter().flatten());
        both.all(|(wanted, name)| *wanted == '.' || wanted == name)
    }

    fn is_wanted(&self, piece: char) -> bool {
        self.goal.iter().flatten().any(|&name| name == piece)
    }

    /// The grid after `piece` takes one step, if it may.
    fn step(&self, rows: &Rows, piece: char, (down, right): Place) -> Option<Rows> {
        let from = cells_of(rows, piece);
        let tall = from.iter().any(|cell| cell.0 != from[0].0);
        let wide = from.iter().any(|cell| cell.1 != from[0].1);
        if self.rails && tall != wide && tall != (down != 0) {
            return None;
        }
        let to: Vec<Place> = from.iter().map(|(r, c)| (r + down, c + right)).collect();
        for &(r, c) in &to {
            let there = *rows.get(r as usize)?.get(c as usize)?;
            let locked = self.doors.contains(&(r, c)) && !self.is_wanted(piece);
            if locked || (there != '.' && there != piece) {
                return None;
            }
        }
        let mut next = rows.clone();
        from.iter().for_each(|&(r, c)| next[r as usize][c as usize] = '.');
        to.iter().for_each(|&(r, c)| next[r as usize][c as usize] = piece);
        Some(next)
    }

    /// Every grid that is one unit of `metric` away.
    pub fn successors(&self, rows: &Rows, metric: Metric) -> Vec<Rows> {
        let mut all = Vec::new();
        for piece in names(rows) {
            let mut reached = vec![(rows.clone(), None)];
            let mut next = 0;
            while let Some((grid, heading)) = reached.get(next).cloned() {
                for direction in DIRECTIONS {
                    let allowed = heading.is_none_or(|heading| match metric {
                        Metric::Moves => true,
                        Metric::Slides => heading == direction,
                        Metric::Steps => false,
                    });
                    if allowed
                        && let Some(after) = self.step(&grid, piece, direction)
                        && reached.iter().all(|(seen, _)| *seen != after)
                    {
                        reached.push((after, Some(direction)));
                    }
                }
                next += 1;
            }
            all.extend(reached.into_iter().skip(1).map(|(grid, _)| grid));
        }
        all
    }

    /// The same for grids that differ only in the names of pieces that the goal does not show.
    pub fn key(&self, rows: &Rows) -> Vec<u32> {
        let flat = rows.concat();
        let first_cell = |name| flat.iter().position(|&other| other == name).unwrap() as u32;
        let keeps_name = |name| name == '.' || name == '#' || self.is_wanted(name);
        let key = |&name| if keeps_name(name) { name as u32 } else { !first_cell(name) };
        flat.iter().map(key).collect()
    }

    /// Every position that `start` reaches, with its distance, nearest first.
    pub fn explore(&self, start: &str, metric: Metric) -> impl Iterator<Item = (Rows, usize)> {
        let mut seen = HashSet::from([self.key(&parse(start))]);
        let mut queue = VecDeque::from([(parse(start), 0)]);
        std::iter::from_fn(move || {
            let (rows, distance) = queue.pop_front()?;
            let next = self.successors(&rows, metric).into_iter();
            queue.extend(next.filter(|r| seen.insert(self.key(r))).map(|r| (r, distance + 1)));
            Some((rows, distance))
        })
    }

    pub fn shortest(&self, start: &str, metric: Metric) -> Option<usize> {
        self.explore(start, metric).find(|(rows, _)| self.is_solved(rows)).map(|found| found.1)
    }

    /// Panics unless each move is one legal unit, the boards follow them, and the end is the goal.
    pub fn replay<B: GridBoard>(&self, start: &str, solution: &Solution<B>) {
        let mut rows = parse(start);
        let mut boards = solution.boards().map(|board| rows_of(&board));
        assert_eq!(boards.next().as_ref(), Some(&rows));
        for step in solution.moves() {
            let path: Vec<Place> =
                step.path().iter().map(|cell| (cell.row.into(), cell.column.into())).collect();
            assert_eq!(cells_of(&rows, step.piece())[0], path[0], "{start}: {step:?}");
            let turns: Vec<Place> =
                path.array_windows().map(|[a, b]| (b.0 - a.0, b.1 - a.1)).collect();
            let one_unit = match solution.metric() {
                Metric::Moves => true,
                Metric::Slides => turns.iter().all(|&turn| turn == turns[0]),
                Metric::Steps => turns.len() == 1,
            };
            assert!(one_unit, "{start}: {step:?}");
            for turn in turns {
                assert!(DIRECTIONS.contains(&turn), "{start}: {step:?}");
                rows = self.step(&rows, step.piece(), turn).expect("a legal step");
            }
            assert_eq!(boards.next().as_ref(), Some(&rows));
        }
        assert!(self.is_solved(&rows) && boards.next().is_none(), "{start}");
    }
}
