//! Packs a position into as few words as its puzzle allows.
//!
//! The dense kinds come first, with a bit for each place. Every other piece has a field that holds
//! its place, counted within its kind. No field crosses from one word to the next.

use alloc::vec::Vec;

use super::kinds::{Kinds, Place};
use crate::search::{Budget, OutOfMemory};

#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    pub(super) word: usize,
    shift: u32,
    /// The bits of the word that are this field's.
    mask: u64,
    first: Place,
    /// Whether other fields hold pieces of the same kind.
    has_like: bool,
}

impl Field {
    /// With `min`, the compiler knows the word of a state that has only one.
    #[inline(always)]
    fn word(&self, state: &[u64]) -> usize {
        self.word.min(state.len() - 1)
    }

    #[inline(always)]
    fn get(&self, state: &[u64]) -> Place {
        self.first + self.nth_in(state[self.word(state)]) as Place
    }

    /// The place within its kind, given the field's `word`.
    #[inline(always)]
    pub(super) fn nth_in(&self, word: u64) -> usize {
        ((word & self.mask) >> self.shift) as usize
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
    pub(super) dense_pieces: usize,
    pub(super) fields: Vec<Field>,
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
            let has_like = kind.count > 1;
            fields.push(Field { word: words - 1, shift, mask, first: kind.first, has_like });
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
        Ok(Self { words, dense_pieces, fields, goal: possible.then_some(goal) })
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

    pub(super) fn unpack(&self, state: &[u64], position: &mut [Place]) {
        let (dense, sparse) = position.split_at_mut(self.dense_pieces);
        dense.iter_mut().zip(dense_places(state)).for_each(|(entry, place)| *entry = place);
        sparse.iter_mut().zip(&self.fields).for_each(|(entry, field)| *entry = field.get(state));
    }

    /// Turns `state` into that with entry `piece`, which is at `from`, at `to` instead.
    #[inline(always)]
    pub(super) fn shift(&self, state: &mut [u64], piece: usize, [from, to]: [Place; 2]) {
        let Some(field) = self.fields.get(piece.wrapping_sub(self.dense_pieces)) else {
            toggle(state, from);
            return toggle(state, to);
        };
        field.set(state, to);
        if field.has_like {
            self.sort_in(state, piece - self.dense_pieces, to);
        }
    }

    /// Puts the fields back in order. Places are numbered by kind, so a piece passes only its like.
    #[inline(always)]
    fn sort_in(&self, state: &mut [u64], mut slot: usize, to: Place) {
        let place = |state: &[u64], slot: usize| self.fields.get(slot).map(|it| it.get(state));
        while let Some(passed) = place(state, slot.wrapping_sub(1)).filter(|&place| place > to) {
            self.fields[slot].set(state, passed);
            slot -= 1;
        }
        while let Some(passed) = place(state, slot + 1).filter(|&place| place < to) {
            self.fields[slot].set(state, passed);
            slot += 1;
        }
        self.fields[slot].set(state, to);
    }
}

/// The places of the dense pieces in `state`, in order. What follows them means nothing.
#[inline(always)]
pub(super) fn dense_places(state: &[u64]) -> impl Iterator<Item = Place> {
    let (mut word, mut bits) = (0, state[0]);
    core::iter::from_fn(move || {
        while bits == 0 {
            word += 1;
            bits = *state.get(word)?;
        }
        let place = 64 * word as Place + bits.trailing_zeros();
        bits &= bits - 1;
        Some(place)
    })
}

#[inline(always)]
fn toggle(state: &mut [u64], place: Place) {
    state[place as usize / 64] ^= 1 << (place % 64);
}
