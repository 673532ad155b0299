//! How soldiers move within a frame, in 256 patterns at a time.

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::frames::{Frames, slot};
use super::patterns::{Block, any, lift, put_down};
use crate::Metric;
use crate::klotski::cells::{Cells, DOWN, Lanes, RIGHT};

/// For each slot, the slots above it, to its left, below it and to its right. A slot stands in for
/// a neighbour that it lacks.
type Neighbours = [[u8; 4]; 16];
const ABOVE: usize = 0;
const LEFT: usize = 1;
/// Added to a direction, this gives its opposite.
const OPPOSITE: usize = 2;

/// Lifts one soldier off and floods it through the empty slots, which leaves the pattern of the
/// others as it is. So the flood is the solver's, with a block of patterns in place of each bit.
pub(super) struct Soldiers<S: Simd> {
    metric: Metric,
    slots: usize,
    neighbours: Vec<Neighbours>,
    /// For each slot, the patterns of the other soldiers in which the lifted one can get there.
    at: [Block<S>; 16],
    /// For each slot, the patterns in which getting there would make an unseen layout.
    open: [Block<S>; 16],
}

impl<S: Simd> Soldiers<S> {
    pub(super) fn new(simd: S, frames: &Frames, metric: Metric) -> Self {
        let neighbours = frames.all.iter().map(|frame| neighbours(frame.empty())).collect();
        let none = [Block::splat(simd, 0); 16];
        Self { metric, slots: frames.slots.into(), neighbours, at: none, open: none }
    }

    /// Adds to `next` every `unseen` pattern that is one unit from `front`, and some seen ones.
    #[inline(always)]
    pub(super) fn spread(
        &mut self,
        frame: usize,
        front: &[Block<S>],
        unseen: &[Block<S>],
        next: &mut [Block<S>],
    ) {
        let (neighbours, slots) = (self.neighbours[frame], self.slots);
        for index in 0..front.len() {
            if !any(lift(&mut self.at, slots, front, index)) {
                continue;
            }
            lift(&mut self.open, slots, unseen, index);
            match self.metric {
                Metric::Moves => while self.sweep(&neighbours, [ABOVE, LEFT]) {},
                Metric::Slides => {
                    self.sweep(&neighbours, [ABOVE]);
                    put_down(next, slots, &self.at, index);
                    lift(&mut self.at, slots, front, index);
                    self.sweep(&neighbours, [LEFT]);
                }
                Metric::Steps => {
                    for (open, around) in self.open[..slots].iter_mut().zip(neighbours) {
                        let [a, b, c, d] = around.map(|slot| usize::from(slot % 16));
                        *open &= self.at[a] | self.at[b] | self.at[c] | self.at[d];
                    }
                    put_down(next, slots, &self.open, index);
                    continue;
                }
            }
            put_down(next, slots, &self.at, index);
        }
    }

    /// Floods forwards from the directions `from`, then backwards from their opposites. Returns
    /// whether the way back got anywhere new.
    #[inline(always)]
    fn sweep<const N: usize>(&mut self, neighbours: &Neighbours, from: [usize; N]) -> bool {
        let slots = neighbours[..self.slots].iter().enumerate();
        for (slot, around) in slots.clone() {
            self.flow(slot, from.map(|direction| around[direction]));
        }
        let mut grown = Block::splat(self.at[0].simd, 0);
        for (slot, around) in slots.rev() {
            grown |= self.flow(slot, from.map(|direction| around[direction + OPPOSITE]));
        }
        any(grown)
    }

    /// Lets the soldier step into `slot` from the slots `from`, and returns where that is new.
    #[inline(always)]
    fn flow<const N: usize>(&mut self, slot: usize, from: [u8; N]) -> Block<S> {
        let before = self.at[slot];
        let mut near = before;
        for neighbour in from {
            near |= self.at[usize::from(neighbour % 16)];
        }
        self.at[slot] = before | near & self.open[slot];
        self.at[slot] ^ before
    }
}

fn neighbours(free: Cells) -> Neighbours {
    let mut all = [[0; 4]; 16];
    for (cell, around) in free.each().zip(&mut all) {
        *around = [cell >> DOWN, cell >> RIGHT, cell << DOWN, cell << RIGHT]
            .map(|next| slot(free, (next & free).if_any(next, cell)) as u8);
    }
    all
}
