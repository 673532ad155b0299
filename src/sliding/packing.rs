//! Packs a position into as few words as its puzzle allows.
//!
//! The dense kinds come first, with a bit for each place. Every other piece has a field that holds
//! its place, counted within its kind. No field crosses from one word to the next.

use alloc::vec::Vec;

use super::bits::Bits;
use super::kinds::{Kinds, Place};
use crate::search::{Budget, OutOfMemory};

#[derive(Clone, Copy, Debug)]
struct Field {
    word: usize,
    shift: u32,
    /// The bits of the word that are this field's.
    mask: u64,
    first: Place,
}

impl Field {
    /// With `min`, the compiler knows the word of a state that has only one.
    #[inline(always)]
    fn word(&self, state: &[u64]) -> usize {
        self.word.min(state.len() - 1)
    }

    #[inline(always)]
    fn set(&self, state: &mut [u64], place: Place) {
        let word = &mut state[self.word(state)];
        *word = *word & !self.mask | u64::from(place - self.first) << self.shift;
    }
}

#[derive(Debug)]
pub(super) struct Packing {
    pub(super) words: usize,
    dense_pieces: usize,
    dense_places: usize,
    fields: Vec<Field>,
    /// For each word, the bits that the goal decides and what they must be. `None` if a piece of
    /// the goal could not get there even on an empty board.
    goal: Option<Vec<(u64, u64)>>,
}

impl Packing {
    pub(super) fn new(kinds: &Kinds, budget: &mut Budget) -> Result<Self, OutOfMemory> {
        let dense = kinds.all.iter().filter(|kind| kind.is_dense());
        let dense_pieces = dense.clone().map(|kind| kind.count).sum();
        let dense_places: usize = dense.map(|kind| kind.anchors.len()).sum();
        let mut fields = budget.vec(kinds.pieces.len() - dense_pieces)?;
        let mut words = dense_places.div_ceil(64).max(1);
        let mut used = (dense_places - 64 * (words - 1)) as u32;
        for kind in kinds.of_pieces().skip(dense_pieces) {
            let width = kind.field_width();
            if used + width > 64 {
                (words, used) = (words + 1, 0);
            }
            // A piece that cannot move has no bits, even at the end of a full word.
            let shift = used % 64;
            let mask = ((1 << width) - 1) << shift;
            fields.push(Field { word: words - 1, shift, mask, first: kind.first });
            used += width;
        }

        let mut goal = budget.filled(words, (0, 0))?;
        let mut possible = true;
        for (kind, field) in kinds.of_pieces().skip(dense_pieces).zip(&fields) {
            let Some(target) = kind.target else { continue };
            let place = kind.place_at(target);
            possible &= place.is_some();
            goal[field.word].0 |= field.mask;
            goal[field.word].1 |= u64::from(place.map_or(0, |p| p - field.first)) << field.shift;
        }
        Ok(Self { words, dense_pieces, dense_places, fields, goal: possible.then_some(goal) })
    }

    pub(super) fn goal_is_possible(&self) -> bool {
        self.goal.is_some()
    }

    #[inline(always)]
    pub(super) fn is_goal(&self, state: &[u64]) -> bool {
        let agrees = |(word, (mask, value)): (&u64, &(u64, u64))| word & mask == *value;
        self.goal.as_ref().is_some_and(|goal| state.iter().zip(goal).all(agrees))
    }

    #[inline(always)]
    pub(super) fn pack(&self, position: &[Place], state: &mut [u64]) {
        let (dense, sparse) = position.split_at(self.dense_pieces);
        state.fill(0);
        dense.iter().for_each(|&place| toggle(state, place));
        self.fields.iter().zip(sparse).for_each(|(field, &place)| field.set(state, place));
    }

    #[inline(always)]
    pub(super) fn unpack(&self, state: &[u64], position: &mut [Place]) {
        let (dense, sparse) = position.split_at_mut(self.dense_pieces);
        let mut filled = 0;
        for (index, word) in state.iter().enumerate() {
            let bits = self.dense_places.saturating_sub(64 * index) as u32;
            for bit in (word & !u64::MAX.unbounded_shl(bits)).each() {
                dense[filled] = (64 * index + bit) as Place;
                filled += 1;
            }
        }
        for (field, place) in self.fields.iter().zip(sparse) {
            *place =
                field.first + ((state[field.word(state)] & field.mask) >> field.shift) as Place;
        }
    }

    /// Turns the state of `position` into that with entry `piece` at `to` instead.
    #[inline(always)]
    pub(super) fn shift(&self, state: &mut [u64], position: &[Place], piece: usize, to: Place) {
        let Some(mut slot) = piece.checked_sub(self.dense_pieces) else {
            toggle(state, position[piece]);
            return toggle(state, to);
        };
        // The fields stay in order. Places are numbered by kind, so a piece passes only its like.
        let places = &position[self.dense_pieces..];
        while let Some(&passed) = places.get(slot.wrapping_sub(1)).filter(|&&place| place > to) {
            self.fields[slot].set(state, passed);
            slot -= 1;
        }
        while let Some(&passed) = places.get(slot + 1).filter(|&&place| place < to) {
            self.fields[slot].set(state, passed);
            slot += 1;
        }
        self.fields[slot].set(state, to);
    }
}

#[inline(always)]
fn toggle(state: &mut [u64], place: Place) {
    state[place as usize / 64] ^= 1 << (place % 64);
}
