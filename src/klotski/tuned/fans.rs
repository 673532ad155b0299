//! The fans of one level, newest last.

use alloc::vec::Vec;

use super::columns::Columns;
use crate::search::{Budget, OutOfMemory};

/// The fans that are placed at a time: enough to fill vectors, few enough to stop early in a level.
pub(super) const BATCH: usize = 1024;

/// A fan is a position with one piece lifted off, that piece, and the anchors that it can go to.
#[derive(Debug, Default)]
pub(super) struct Fans {
    /// Where new fans go.
    pub(super) open: Columns<4>,
    /// Older fans, in blocks of just their size, so that a wide level is never copied or padded.
    shelf: Vec<Columns<4>>,
}

impl Fans {
    pub(super) fn is_empty(&self) -> bool {
        self.open.is_empty() && self.shelf.is_empty()
    }

    /// Drops the fans, and returns the bytes of heap that are kept.
    pub(super) fn clear(&mut self) -> usize {
        self.shelf = Vec::new();
        self.open.clear()
    }

    /// Frees a block that has been used up, and shelves the open list if that has grown long.
    pub(super) fn tidy(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        if let Some(block) = self.shelf.pop_if(|block| block.is_empty()) {
            block.free(budget);
        }
        if self.open.len > 4 * BATCH {
            budget.reserve(&mut self.shelf, 1)?;
            self.shelf.push(self.open.take(budget)?);
        }
        Ok(())
    }

    pub(super) fn newest(&mut self) -> &mut Columns<4> {
        match self.shelf.last_mut() {
            Some(block) if self.open.is_empty() => block,
            _ => &mut self.open,
        }
    }
}
