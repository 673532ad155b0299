//! The routes of the 2x2: the sets of cells that it can sweep from one place to another.

use crate::Cell;
use crate::klotski::Shape;
use crate::klotski::cells::Cells;

/// The 2x2 has twelve places, numbered in reading order.
pub(super) const PLACES: usize = 12;
/// Room for the routes between two places. The build fails if it is too little.
const ROOM: usize = 12;

pub(super) const fn place_of(anchor: Cells) -> usize {
    (anchor.cell().row * 3 + anchor.cell().column) as usize
}

pub(super) const fn anchor_at(place: usize) -> Cells {
    Cells::at(Cell::new(place as u8 / 3, place as u8 % 3))
}

/// The routes to one target. Those that contain another are left out, as they are never better.
#[derive(Clone, Copy, Debug)]
pub(super) struct Routes {
    /// The first route of each place, then the second of each, and so on.
    table: [[u32; PLACES]; ROOM],
    counts: [u8; PLACES],
    most: u8,
}

/// By the place of the target.
pub(super) static ROUTES: [Routes; PLACES] = {
    let mut all = [Routes { table: [[0; PLACES]; ROOM], counts: [0; PLACES], most: 0 }; PLACES];
    let mut target = 0;
    while target < PLACES {
        all[target].walk(target, 0);
        all[target].pad();
        target += 1;
    }
    all
};

impl Routes {
    /// Each item has one route for every place. A place with few routes repeats its first.
    pub(super) fn each(&self) -> &[[u32; PLACES]] {
        &self.table[..self.most.into()]
    }

    /// Extends a walk from the target, which has `swept` some cells, to `place` and on.
    const fn walk(&mut self, place: usize, swept: u32) {
        let swept = swept | (Shape::Square.cells().0 * anchor_at(place).0);
        let mut index = self.counts[place] as usize;
        while index > 0 {
            index -= 1;
            let known = self.table[index][place];
            if known & !swept == 0 {
                return;
            }
            if swept & !known == 0 {
                self.counts[place] -= 1;
                self.table[index][place] = self.table[self.counts[place] as usize][place];
            }
        }
        self.table[self.counts[place] as usize][place] = swept;
        self.counts[place] += 1;
        let mut next = 0;
        while next < PLACES {
            if (next / 3).abs_diff(place / 3) + (next % 3).abs_diff(place % 3) == 1 {
                self.walk(next, swept);
            }
            next += 1;
        }
    }

    const fn pad(&mut self) {
        let mut item = 0;
        while item < ROOM * PLACES {
            let (index, place) = (item / PLACES, item % PLACES);
            if index < self.counts[place] as usize {
                self.most = index as u8 + 1;
            } else {
                self.table[index][place] = self.table[0][place];
            }
            item += 1;
        }
    }
}
