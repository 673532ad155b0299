use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use crate::puzzle::Path;
use crate::{Board, Cell, Grid, GridBoard, LayoutError, Metric, Move, MoveError, Piece, Tile};

/// A whole sliding puzzle of any size: a layout, its goal and its rules.
///
/// Pieces have any connected shape, and keep their names while they move. Like pieces that the goal
/// does not show are interchangeable, so two boards that differ only in their names are equal.
///
/// ```
/// use huarongdao::{Board, Cell, SlidingBoard};
///
/// let mut board = SlidingBoard::new(&"AAB/A../#..".parse()?, &".../.AA/.A.".parse()?)?;
/// for (piece, to) in [('B', Cell::new(2, 2)), ('A', Cell::new(1, 1))] {
///     board.apply(&board.move_to(piece, to).unwrap())?;
/// }
/// assert!(board.is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SlidingBoard {
    layout: Grid,
    goal: Grid,
    /// In reading order.
    doors: Vec<Cell>,
    rails: bool,
}

impl SlidingBoard {
    /// A puzzle that starts as `layout`, and is solved when the pieces of `goal` stand as shown.
    ///
    /// # Errors
    /// If a piece is in several parts, or the goal does not fit the layout.
    pub fn new(layout: &Grid, goal: &Grid) -> Result<Self, LayoutError> {
        layout.whole_pieces()?;
        layout.targets(goal)?;
        let mut goal = goal.clone();
        goal.retain(|tile| tile != Tile::Wall);
        Ok(Self { layout: layout.clone(), goal, doors: Vec::new(), rails: false })
    }

    /// Lets a piece that is a straight line of two or more cells move only along its length.
    #[must_use]
    pub fn with_rails(self) -> Self {
        Self { rails: true, ..self }
    }

    /// Adds doors: cells that only the pieces of the goal may enter.
    ///
    /// # Errors
    /// If a door is off the board, on a wall, or under a piece that may not enter it.
    pub fn with_doors(self, cells: impl IntoIterator<Item = Cell>) -> Result<Self, LayoutError> {
        let wanted = self.wanted();
        let mut doors = BTreeSet::from_iter(self.doors);
        for at in cells {
            match self.layout.get(at) {
                Some(Tile::Empty) => doors.insert(at),
                Some(Tile::Piece(name)) if wanted.contains(&name) => doors.insert(at),
                _ => return Err(LayoutError::Door { at }),
            };
        }
        Ok(Self { doors: doors.into_iter().collect(), ..self })
    }

    /// The pieces that must arrive, where they must stand. It shows no walls.
    pub fn goal(&self) -> &Grid {
        &self.goal
    }

    /// The doors, in reading order.
    pub fn doors(&self) -> &[Cell] {
        &self.doors
    }

    /// Whether straight pieces move only along their length.
    pub fn has_rails(&self) -> bool {
        self.rails
    }

    /// The pieces, in the reading order of their anchors.
    pub fn pieces(&self) -> Vec<Piece> {
        self.layout.pieces()
    }

    /// The name of the piece that covers `cell`.
    pub fn piece_at(&self, cell: Cell) -> Option<char> {
        if let Tile::Piece(name) = self.layout.get(cell)? { Some(name) } else { None }
    }

    /// One move for each place that each piece reaches in one unit of `metric`.
    pub fn legal_moves_in(&self, metric: Metric) -> Vec<Move> {
        let wanted = self.wanted();
        let mut moves = Vec::new();
        for piece in &self.pieces() {
            let stops = stops(piece, metric, self.rules(piece, wanted.contains(&piece.name())));
            moves.extend((1..stops.len()).map(|last| trace(piece, &stops, last)));
        }
        moves
    }

    /// The move that takes the anchor of `piece` to `to` by a shortest way, if any does.
    pub fn move_to(&self, piece: char, to: Cell) -> Option<Move> {
        self.move_in(Metric::Moves, piece, to)
    }

    fn move_in(&self, metric: Metric, piece: char, to: Cell) -> Option<Move> {
        let piece = self.layout.piece(piece)?;
        let stops = stops(&piece, metric, self.rules(&piece, self.goal.has_piece(piece.name())));
        let last = stops.iter().position(|stop| stop.at == to).filter(|&last| last > 0)?;
        Some(trace(&piece, &stops, last))
    }

    /// The whole puzzle flipped left to right. Pieces keep their names.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let last = self.layout.width() as u8 - 1;
        let mut doors: Vec<Cell> =
            self.doors.iter().map(|door| Cell::new(door.row, last - door.column)).collect();
        doors.sort_unstable();
        Self { layout: self.layout.mirrored(), goal: self.goal.mirrored(), doors, ..*self }
    }

    /// The names that the goal shows.
    fn wanted(&self) -> BTreeSet<char> {
        self.goal.pieces().iter().map(Piece::name).collect()
    }

    /// Whether the rails let `piece` move up and down, and whether left and right.
    fn axes(&self, piece: &Piece) -> (bool, bool) {
        let tall = piece.offsets().any(|(down, _)| down != 0);
        let wide = piece.offsets().any(|(_, right)| right != 0);
        (!self.rails || tall || !wide, !self.rails || wide || !tall)
    }

    /// Whether `piece` may step from one anchor to the next while all others stand still.
    fn rules(&self, piece: &Piece, wanted: bool) -> impl Fn(Cell, Cell) -> bool {
        self.rules_over(piece, wanted, |tile| {
            tile == Tile::Empty || tile == Tile::Piece(piece.name())
        })
    }

    fn rules_over(
        &self,
        piece: &Piece,
        wanted: bool,
        passable: impl Fn(Tile) -> bool,
    ) -> impl Fn(Cell, Cell) -> bool {
        let (vertical, horizontal) = self.axes(piece);
        move |from, to| {
            let free = |cell| {
                self.layout.get(cell).is_some_and(&passable)
                    && (wanted || self.doors.binary_search(&cell).is_err())
            };
            (if from.row == to.row { horizontal } else { vertical })
                && piece.cells_from(to).all(free)
        }
    }

    /// The anchors that `piece` could reach if it were alone on the board.
    pub(super) fn range(&self, piece: &Piece, wanted: bool) -> impl ExactSizeIterator<Item = Cell> {
        let alone = self.rules_over(piece, wanted, |tile| tile != Tile::Wall);
        stops(piece, Metric::Moves, alone).into_iter().map(|stop| stop.at)
    }

    /// Plays the one unit of `metric` that takes the anchor at `from` to `to`, if it is legal.
    pub(super) fn play(&mut self, metric: Metric, from: Cell, to: Cell) -> Option<Move> {
        let step = self.move_in(metric, self.piece_at(from)?, to)?;
        self.apply(&step).ok().map(|()| step)
    }

    /// Lifts every piece off, and puts these down.
    pub(super) fn arrange(
        &mut self,
        pieces: impl Iterator<Item = (char, impl Iterator<Item = Cell>)>,
    ) {
        self.layout.retain(|tile| tile == Tile::Wall);
        for (name, cells) in pieces {
            cells.for_each(|cell| self.layout.set(cell, Tile::Piece(name)));
        }
    }

    pub(super) fn area(&self) -> usize {
        self.layout.width() * self.layout.height()
    }

    pub(super) fn has_piece(&self, name: char) -> bool {
        self.layout.has_piece(name)
    }

    /// Whether `other` has the same walls, goal, doors and rails.
    pub(crate) fn has_rules_of(&self, other: &Self) -> bool {
        let mut both = self.layout.rows().flatten().zip(other.layout.rows().flatten());
        (&self.goal, &self.doors, self.rails) == (&other.goal, &other.doors, other.rails)
            && both.all(|(ours, theirs)| (*ours == Tile::Wall) == (*theirs == Tile::Wall))
    }

    /// For each cell, its tile or else the anchor of the interchangeable piece on it.
    fn anonymous(&self) -> Vec<Result<Tile, Cell>> {
        let mut cells: Vec<_> = self.layout.tiles().map(|(_, tile)| Ok(tile)).collect();
        let wanted = self.wanted();
        for piece in self.pieces().iter().filter(|piece| !wanted.contains(&piece.name())) {
            for &cell in piece.cells() {
                cells[self.layout.index(cell)] = Err(piece.anchor());
            }
        }
        cells
    }
}

/// A place that an anchor reaches, and the index of the stop before it.
struct Stop {
    at: Cell,
    previous: usize,
}

/// Where the anchor of `piece` is, and then all that it reaches in one unit, nearest first.
fn stops(piece: &Piece, metric: Metric, may_step: impl Fn(Cell, Cell) -> bool) -> Vec<Stop> {
    let home = piece.anchor();
    let mut stops = vec![Stop { at: home, previous: 0 }];
    let mut seen = [0_u32; Grid::MAX_SIDE];
    seen[usize::from(home.row)] = 1 << home.column;
    let mut previous = 0;
    while let Some(&Stop { at: from, .. }) = stops.get(previous) {
        for at in from.neighbours() {
            let one_unit = match metric {
                Metric::Moves => true,
                Metric::Slides => at.row == home.row || at.column == home.column,
                Metric::Steps => from == home,
            };
            if one_unit && may_step(from, at) && seen[usize::from(at.row)] & 1 << at.column == 0 {
                seen[usize::from(at.row)] |= 1 << at.column;
                stops.push(Stop { at, previous });
            }
        }
        previous += 1;
    }
    stops
}

fn trace(piece: &Piece, stops: &[Stop], last: usize) -> Move {
    let back = core::iter::successors(Some(last), |&stop| (stop > 0).then(|| stops[stop].previous));
    let mut path: Path = back.map(|stop| stops[stop].at).collect();
    path.reverse();
    Move::along(piece.name(), path)
}

impl Board for SlidingBoard {
    type Move = Move;

    fn legal_moves(&self) -> Vec<Move> {
        self.legal_moves_in(Metric::Moves)
    }

    fn apply(&mut self, step: &Move) -> Result<(), MoveError> {
        let (name, from) = (step.piece(), step.from());
        let piece = (self.layout.piece(name).filter(|piece| piece.anchor() == from))
            .ok_or(MoveError::NotThere { piece: name, at: from })?;
        let may_step = self.rules(&piece, self.goal.has_piece(name));
        if let Some(&[_, at]) = step.path().array_windows().find(|&&[from, to]| !may_step(from, to))
        {
            return Err(MoveError::Blocked { piece: name, at });
        }
        drop(may_step);
        piece.cells().iter().for_each(|&cell| self.layout.set(cell, Tile::Empty));
        piece.cells_from(step.to()).for_each(|cell| self.layout.set(cell, Tile::Piece(name)));
        Ok(())
    }

    fn undo(&mut self, step: &Move) -> Result<(), MoveError> {
        self.apply(&step.reversed())
    }

    fn is_solved(&self) -> bool {
        let mut both = self.goal.rows().flatten().zip(self.layout.rows().flatten());
        both.all(|(wanted, tile)| *wanted == Tile::Empty || wanted == tile)
    }
}

impl GridBoard for SlidingBoard {
    fn grid(&self) -> Grid {
        self.layout.clone()
    }
}

impl PartialEq for SlidingBoard {
    fn eq(&self, other: &Self) -> bool {
        self.has_rules_of(other) && self.anonymous() == other.anonymous()
    }
}

impl Eq for SlidingBoard {}

impl Hash for SlidingBoard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.anonymous().hash(state);
    }
}
