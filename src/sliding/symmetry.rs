//! The flips and turns that leave a puzzle as it is, goal and rules included.

use alloc::vec::Vec;

use super::kinds::{Kind, Kinds, Place};
use super::packing::Packing;
use crate::Cell;
use crate::search::{Budget, OutOfMemory};

/// One position, as seen through each symmetry but the identity.
#[derive(Debug, Default)]
pub(super) struct Images {
    all: Vec<Image>,
    /// Scratch: room for a state.
    child: Vec<u64>,
}

#[derive(Debug)]
struct Image {
    of_place: Vec<Place>,
    position: Vec<Place>,
    state: Vec<u64>,
}

impl Images {
    pub(super) fn new(
        kinds: &Kinds,
        packing: &Packing,
        budget: &mut Budget,
    ) -> Result<Self, OutOfMemory> {
        let (mut all, pieces, words) = (Vec::new(), kinds.pieces.len(), packing.words);
        for of_place in symmetries(kinds, budget)? {
            let (position, state) = (budget.filled(pieces, 0)?, budget.filled(words, 0)?);
            budget.reserve(&mut all, 1)?;
            all.push(Image { of_place, position, state });
        }
        Ok(Self { all, child: budget.filled(words, 0)? })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Makes these the images of `state`.
    pub(super) fn load(&mut self, packing: &Packing, state: &[u64]) {
        for Image { of_place, position, state: image } in &mut self.all {
            packing.unpack(state, position);
            position.iter_mut().for_each(|place| *place = of_place[*place as usize]);
            position.sort_unstable();
            packing.pack(position, image);
        }
    }

    pub(super) fn states(&self) -> impl Iterator<Item = &[u64]> {
        self.all.iter().map(|image| &image.state[..])
    }

    /// Replaces `child`, which `shift` leads to, with the least of its images. Says if that differs.
    pub(super) fn lessen(
        &mut self,
        packing: &Packing,
        shift: [Place; 2],
        child: &mut [u64],
    ) -> bool {
        let mut replaced = false;
        for image in &self.all {
            let shift = shift.map(|place| image.of_place[place as usize]);
            let piece = image.position.partition_point(|&place| place < shift[0]);
            self.child.copy_from_slice(&image.state);
            packing.shift(&mut self.child, piece, shift);
            if *self.child < *child {
                child.copy_from_slice(&self.child);
                replaced = true;
            }
        }
        replaced
    }
}

/// For each symmetry but the identity, the image of every place.
fn symmetries(kinds: &Kinds, budget: &mut Budget) -> Result<Vec<Vec<Place>>, OutOfMemory> {
    let mut found = Vec::new();
    for flips in 1..if kinds.width == kinds.height { 8 } else { 4 } {
        let flip = |cell| flipped(cell, flips, kinds);
        let mut images = budget.vec(kinds.place_count())?;
        if kinds.all.iter().all(|kind| map_kind(kind, kinds, flip, &mut images).is_some()) {
            budget.reserve(&mut found, 1)?;
            found.push(images);
        } else {
            budget.free(images);
        }
    }
    Ok(found)
}

/// The bits of `flips` say: left to right, top to bottom, and across the diagonal.
fn flipped(cell: Cell, flips: u8, kinds: &Kinds) -> Cell {
    let Cell { row: top, column: left } = kinds.corner;
    let (row, column) = (cell.row - top, cell.column - left);
    let column = if flips & 1 == 0 { column } else { kinds.width as u8 - 1 - column };
    let row = if flips & 2 == 0 { row } else { kinds.height as u8 - 1 - row };
    let (row, column) = if flips & 4 == 0 { (row, column) } else { (column, row) };
    Cell::new(top + row, left + column)
}

/// Appends the images of the places of `kind`, if they are just the places of a matching kind.
/// Walls, doors and rails need no check, as they only decide which places there are.
fn map_kind(
    kind: &Kind,
    kinds: &Kinds,
    flip: impl Fn(Cell) -> Cell + Copy,
    images: &mut Vec<Place>,
) -> Option<()> {
    let image = |anchor| kind.piece.cells_from(anchor).map(flip).min();
    let mut cells: Vec<Cell> = kind.piece.cells().iter().copied().map(flip).collect();
    cells.sort_unstable();
    let target = match kind.target {
        Some(target) => Some(kind.place_at(target).and_then(|_| image(target))?),
        None => None,
    };
    let twin = kinds.all.iter().find(|twin| {
        (twin.count, twin.anchors.len(), twin.target) == (kind.count, kind.anchors.len(), target)
            && twin.place_at(cells[0]).is_some()
            && twin.piece.cells_from(cells[0]).eq(cells.iter().copied())
    })?;
    for &anchor in &kind.anchors {
        images.push(twin.place_at(image(anchor)?)?);
    }
    Some(())
}
