//! A breadth-first search from all solved layouts at once, with a set of patterns for each frame.
//!
//! Mirror images are equally far from the exit, so moves start only from the first of two frames
//! that mirror each other.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::once;
use core::mem::take;
use core::ops::ControlFlow;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::PieceSet;
use super::frames::Frames;
use super::patterns::{self, Block, Sets, any, insert, transfer, vacant};
use super::soldiers::Soldiers;
use super::tracks::{Place, Step, Tracks};
use crate::klotski::cells::Cells;
use crate::search::best_instructions;
use crate::{KlotskiBoard, Metric};

/// The layouts at one distance from the exit.
pub(super) struct Layer<'a> {
    pub(super) distance: usize,
    /// How many belong to each piece set.
    pub(super) counts: &'a [usize],
    /// The frame number and pattern of each.
    pub(super) layouts: &'a mut dyn Iterator<Item = (usize, u16)>,
}

type Visit<'a> = &'a mut dyn FnMut(Layer<'_>) -> ControlFlow<()>;

/// Calls `visit` with each layer of the piece `sets` that share `frames`, nearest first.
pub(super) fn spread(frames: &Frames, sets: &[PieceSet], metric: Metric, visit: Visit<'_>) {
    let tracks = Tracks::new(frames, metric);
    dispatch!(best_instructions(), simd => Wave::new(simd, frames, sets, metric).run(&tracks, visit));
}

struct Wave<'a, S: Simd> {
    simd: S,
    frames: &'a Frames,
    metric: Metric,
    /// The patterns of each piece set.
    piece_sets: Vec<Vec<Block<S>>>,
    /// By frame: the patterns in no layer yet, those in this layer, and candidates for the next.
    unseen: Sets<S>,
    front: Sets<S>,
    next: Sets<S>,
    /// By frame: whether `front` or `next` may have changed.
    touched: Vec<bool>,
    /// By place of the track in hand: the unseen patterns that its piece has reached.
    reached: Sets<S>,
    /// The patterns that take the step in hand.
    stepping: Vec<Block<S>>,
}

impl<'a, S: Simd> Wave<'a, S> {
    fn new(simd: S, frames: &'a Frames, sets: &[PieceSet], metric: Metric) -> Self {
        let patterns_of = |sets: &[PieceSet]| {
            let wanted = sets.iter().fold(0_u32, |wanted, set| wanted | 1 << set.soldiers());
            patterns::select(simd, frames.slots, |pattern| wanted >> pattern.count_ones() & 1 == 1)
        };
        let (all, none, count) = (patterns_of(sets), patterns_of(&[]), frames.all.len());
        let mut wave = Self {
            simd,
            frames,
            metric,
            piece_sets: sets.chunks(1).map(patterns_of).collect(),
            unseen: Sets::repeat(&all, count),
            front: Sets::repeat(&none, count),
            next: Sets::repeat(&none, count),
            touched: vec![true; count],
            reached: Sets::repeat(&none, 16),
            stepping: none,
        };
        for (number, frame) in frames.all.iter().enumerate() {
            if frame.anchors().square == Cells::at(KlotskiBoard::EXIT) {
                wave.next[number].copy_from_slice(&all);
            }
        }
        wave
    }

    #[inline(always)]
    fn run(mut self, tracks: &Tracks, visit: Visit<'_>) {
        let mut soldiers = Soldiers::new(self.simd, self.frames, self.metric);
        let mut active = Vec::new();
        // By track: the places where the front has patterns.
        let mut starts = vec![0_u16; tracks.places.len()];
        for distance in 0.. {
            self.reflect();
            self.advance(&mut active);
            if active.is_empty() || self.report(distance, &active, visit).is_break() {
                return;
            }
            for &frame in &active {
                soldiers.spread(
                    frame,
                    &self.front[frame],
                    &self.unseen[frame],
                    &mut self.next[frame],
                );
                for &(track, place) in &tracks.through[frame] {
                    starts[track as usize] |= 1 << place;
                }
            }
            for (places, starts) in tracks.places.iter().zip(&mut starts) {
                self.flood(places, take(starts));
            }
        }
    }

    /// Hands the unseen candidates of each frame to its mirror image, unless that comes later.
    #[inline(always)]
    fn reflect(&mut self) {
        for (frame, &mirror) in self.frames.mirrors.iter().enumerate() {
            if self.touched[frame] & (mirror <= frame) {
                let candidates = self.next[frame].iter().zip(&self.unseen[frame]);
                for (new, (&next, &unseen)) in self.stepping.iter_mut().zip(candidates) {
                    *new = next & unseen;
                }
                let (reflection, next) = (self.frames.reflection(frame), &mut self.next[mirror]);
                patterns::each(&self.stepping).for_each(|each| insert(next, reflection(each)));
                self.touched[mirror] = true;
            }
        }
    }

    /// Makes the unseen candidates the front, and lists the frames to move from in `active`.
    #[inline(always)]
    fn advance(&mut self, active: &mut Vec<usize>) {
        active.clear();
        for (frame, touched) in self.touched.iter_mut().enumerate().filter(|(_, flag)| **flag) {
            let mut union = Block::splat(self.simd, 0);
            let blocks = self.front[frame].iter_mut().zip(&mut self.unseen[frame]);
            for ((front, unseen), &next) in blocks.zip(&self.next[frame]) {
                *front = next & *unseen;
                *unseen ^= *front;
                union |= *front;
            }
            *touched = any(union);
            if *touched && frame <= self.frames.mirrors[frame] {
                active.push(frame);
            }
        }
    }

    /// Shows the front to `visit`.
    #[inline(always)]
    fn report(&self, distance: usize, active: &[usize], visit: Visit<'_>) -> ControlFlow<()> {
        let mirror = |frame| Some(self.frames.mirrors[frame]).filter(|&mirror| mirror != frame);
        let mut counts = Vec::new();
        for piece_set in &self.piece_sets {
            let mut count = Block::splat(self.simd, 0);
            for &frame in active {
                let doubled = u32::from(mirror(frame).is_some());
                for (&front, &among) in self.front[frame].iter().zip(piece_set) {
                    count += (front & among).count_ones() << doubled;
                }
            }
            counts.push(count.reduce_sum() as usize);
        }
        let mut layouts = active.iter().flat_map(|&frame| {
            let (mirror, reflection) = (mirror(frame), self.frames.reflection(frame));
            patterns::each(&self.front[frame]).flat_map(move |pattern| {
                once((frame, pattern)).chain(mirror.map(|mirror| (mirror, reflection(pattern))))
            })
        });
        visit(Layer { distance, counts: &counts, layouts: &mut layouts })
    }

    /// Moves the piece of a track one unit from each of the places `starts`.
    #[inline(always)]
    fn flood(&mut self, places: &[Place], starts: u16) {
        let (mut waiting, mut used, mut from) = (starts, 0_u16, 0);
        // Taking the places in rotation lets patterns gather before a place is taken again.
        while let Some(skipped) = waiting.rotate_right(from).lowest_one() {
            from = (from + skipped) % 16;
            waiting ^= 1 << from;
            let place = &places[from as usize];
            for &step in &place.steps {
                if self.leave(place.frame, from as usize, step) {
                    let to = usize::from(step.to);
                    let goes_on = u16::from(self.arrive(places[to].frame, to)) << to;
                    (waiting, used) = (waiting | goes_on, used | goes_on);
                }
            }
        }
        for place in patterns::ones(used.into()) {
            self.reached[place].fill(Block::splat(self.simd, 0));
        }
    }

    /// Sets `stepping` to the patterns that take `step`, as the frame after it numbers them.
    /// Returns whether there are any.
    #[inline(always)]
    fn leave(&mut self, frame: usize, place: usize, step: Step) -> bool {
        let (simd, [first, last]) = (self.simd, step.entered.map(usize::from));
        let mut union = Block::splat(simd, 0);
        let here = self.front[frame].iter().zip(&self.reached[place]);
        for (index, (stepping, (&front, &reached))) in
            self.stepping.iter_mut().zip(here).enumerate()
        {
            *stepping = (front | reached) & vacant(simd, first, index) & vacant(simd, last, index);
            union |= *stepping;
        }
        if !any(union) {
            return false;
        }
        for (old, new) in step.renumbering() {
            transfer(&mut self.stepping, old, new);
        }
        true
    }

    /// Makes `stepping` candidates, and returns whether the piece goes on from here in any.
    #[inline(always)]
    fn arrive(&mut self, frame: usize, place: usize) -> bool {
        self.touched[frame] = true;
        let mut union = Block::splat(self.simd, 0);
        let there =
            self.reached[place].iter_mut().zip(&mut self.next[frame]).zip(&self.unseen[frame]);
        for (((reached, next), &unseen), &stepping) in there.zip(&self.stepping) {
            *next |= stepping;
            // A flood ends at a seen layout, since that starts or has started one of its own.
            if self.metric != Metric::Steps {
                union |= stepping & unseen & !*reached;
                *reached |= stepping & unseen;
            }
        }
        any(union)
    }
}
