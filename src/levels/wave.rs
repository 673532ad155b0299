//! A breadth-first search from all solved layouts at once, a cube of patterns at a time.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::swap;
use core::ops::ControlFlow;

use super::PieceSet;
use super::cube::{Cube, shifted, vacant};
use super::frames::{Frames, slot};
use super::tracks::{Step, Track, tracks};
use crate::klotski::cells::{Cells, DOWN, RIGHT};
use crate::{KlotskiBoard, Metric};

/// The layouts at one distance from the exit.
pub(super) struct Layer<'a> {
    pub(super) distance: usize,
    pub(super) len: usize,
    words: &'a [u64],
    width: usize,
}

impl Layer<'_> {
    /// The frame number and pattern of each, in order of rank.
    pub(super) fn layouts(&self) -> impl Iterator<Item = (usize, u16)> {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let (frame, first) = (index / self.width, index % self.width * 64);
            let mut word = word;
            core::iter::from_fn(move || {
                let bit = word.lowest_one()?;
                word &= word - 1;
                Some((frame, first as u16 + bit as u16))
            })
        })
    }
}

type Visit<'a> = &'a mut dyn FnMut(Layer<'_>) -> ControlFlow<()>;

/// Calls `visit` with each layer, nearest first.
pub(super) fn spread(set: PieceSet, frames: &Frames, metric: Metric, visit: Visit<'_>) {
    match set.free_cells() {
        ..=6 => Wave::<1>::new(set, frames, metric).run(visit),
        8 => Wave::<4>::new(set, frames, metric).run(visit),
        10 => Wave::<16>::new(set, frames, metric).run(visit),
        12 => Wave::<64>::new(set, frames, metric).run(visit),
        14 => Wave::<256>::new(set, frames, metric).run(visit),
        _ => Wave::<1024>::new(set, frames, metric).run(visit),
    }
}

const NOWHERE: u8 = 16;

struct Wave<const W: usize> {
    metric: Metric,
    slots: usize,
    tracks: Vec<Track>,
    neighbours: Vec<[[u8; 4]; 16]>,
    vacant: Vec<Cube<W>>,
    unseen: Vec<Cube<W>>,
    front: Vec<Cube<W>>,
    next: Vec<Cube<W>>,
    active: Vec<bool>,
    touched: Vec<bool>,
    at: Vec<Cube<W>>,
    open: Vec<Cube<W>>,
    carry: Vec<Cube<W>>,
}

fn cubes<const W: usize>(count: usize) -> Vec<Cube<W>> {
    vec![[0; W]; count]
}

impl<const W: usize> Wave<W> {
    fn new(set: PieceSet, frames: &Frames, metric: Metric) -> Self {
        let (count, slots) = (frames.all.len(), usize::from(set.free_cells()));
        let mut all = [0; W];
        for pattern in (0..1usize << slots).filter(|p| p.count_ones() == set.soldiers().into()) {
            all[pattern / 64] |= 1 << (pattern % 64);
        }
        let touched: Vec<bool> = frames
            .all
            .iter()
            .map(|frame| frame.anchors().square == Cells::at(KlotskiBoard::EXIT))
            .collect();
        let neighbours = frames.all.iter().map(|frame| {
            let free = frame.empty();
            let mut all = [[NOWHERE; 4]; 16];
            for (cell, entry) in free.each().zip(&mut all) {
                *entry = [cell >> DOWN, cell >> RIGHT, cell << DOWN, cell << RIGHT]
                    .map(|c| if (c & free).any() { slot(free, c) as u8 } else { NOWHERE });
            }
            all
        });
        Self {
            metric,
            slots,
            tracks: tracks(frames),
            neighbours: neighbours.collect(),
            vacant: (0..slots).map(|slot| core::array::from_fn(|i| vacant(slot, i))).collect(),
            unseen: vec![all; count],
            front: cubes(count),
            next: touched.iter().map(|&solved| if solved { all } else { [0; W] }).collect(),
            active: vec![false; count],
            touched,
            at: cubes(17),
            open: cubes(16),
            carry: cubes(2),
        }
    }

    fn run(mut self, visit: Visit<'_>) {
        let level = fearless_simd::Level::try_detect().unwrap_or(fearless_simd::Level::baseline());
        fearless_simd::dispatch!(level, _ => self.go(visit));
    }

    #[inline(always)]
    fn go(&mut self, visit: Visit<'_>) {
        let tracks = core::mem::take(&mut self.tracks);
        for distance in 0.. {
            let len = self.advance();
            let words = self.front.as_flattened();
            if len == 0 || visit(Layer { distance, len, words, width: W }).is_break() {
                return;
            }
            for frame in 0..self.active.len() {
                if self.active[frame] {
                    self.move_soldiers(frame);
                }
            }
            for track in &tracks {
                let places = track.places.iter().enumerate();
                let starts = places
                    .fold(0, |all, (i, place)| all | u32::from(self.active[place.frame]) << i);
                if starts == 0 {
                    continue;
                }
                if self.metric == Metric::Slides {
                    self.move_large(track, starts, [true, false]);
                    self.move_large(track, starts, [false, true]);
                } else {
                    self.move_large(track, starts, [true, true]);
                }
            }
        }
    }

    #[inline(always)]
    fn advance(&mut self) -> usize {
        let mut len = 0;
        for frame in 0..self.active.len() {
            if self.touched[frame] {
                let (front, next, unseen) =
                    (&mut self.front[frame], &mut self.next[frame], &mut self.unseen[frame]);
                let count = settle(front, next, unseen);
                len += count;
                self.active[frame] = count > 0;
                self.touched[frame] = count > 0;
            }
        }
        len
    }

    #[inline(always)]
    fn move_soldiers(&mut self, frame: usize) {
        let neighbours = &self.neighbours[frame];
        let (front, unseen, next) =
            (&self.front[frame], &self.unseen[frame], &mut self.next[frame]);
        let (at, open) = (&mut self.at, &mut self.open);
        for slot in 0..self.slots {
            lift(&mut open[slot], unseen, &self.vacant[slot], slot);
        }
        let passes: &[[usize; 4]] = match self.metric {
            Metric::Slides => &[[0, 0, 2, 2], [1, 1, 3, 3]],
            _ => &[[0, 1, 2, 3]],
        };
        for &[a, b, c, d] in passes {
            for slot in 0..self.slots {
                lift(&mut at[slot], front, &self.vacant[slot], slot);
            }
            if self.metric == Metric::Steps {
                for slot in 0..self.slots {
                    let [a, b, c, d] = neighbours[slot].map(|n| &at[usize::from(n)]);
                    gather(&mut open[slot], [a, b, c, d]);
                    put(next, &open[slot], slot);
                }
                return;
            }
            for sweep in 0.. {
                let mut grew = 0;
                for slot in 0..self.slots {
                    let (slot, from) = if sweep % 2 == 0 {
                        (slot, [a, b])
                    } else {
                        (self.slots - 1 - slot, [c, d])
                    };
                    let (before, rest) = at.split_at_mut(slot);
                    let (here, after) = rest.split_first_mut().unwrap();
                    let [x, y] = from
                        .map(|n| usize::from(neighbours[slot][n]))
                        .map(|n| if n < slot { &before[n] } else { &after[n - slot - 1] });
                    grew |= flow(here, x, y, &open[slot]);
                }
                if sweep > 0 && (grew == 0 || self.metric == Metric::Slides) {
                    break;
                }
            }
            for slot in 0..self.slots {
                put(next, &at[slot], slot);
            }
        }
    }

    #[inline(always)]
    fn move_large(&mut self, track: &Track, starts: u32, axes: [bool; 2]) {
        for (at, place) in self.at.iter_mut().zip(&track.places) {
            at.copy_from_slice(&self.front[place.frame]);
        }
        let (mut waiting, mut later) = (starts, 0u32);
        loop {
            if waiting == 0 {
                swap(&mut waiting, &mut later);
            }
            let Some(from) = waiting.lowest_one() else { break };
            waiting &= waiting - 1;
            for &Step { to, sideways, entered, left } in &track.places[from as usize].steps {
                if !axes[usize::from(sideways)] {
                    continue;
                }
                let [carry, spare] = &mut self.carry[..] else { unreachable!() };
                let (mut carry, mut spare) = (carry, spare);
                let [first, last] = entered.map(usize::from);
                if both(carry, &self.at[from as usize], &self.vacant[first], &self.vacant[last])
                    == 0
                {
                    continue;
                }
                let (left, width) = (usize::from(left), last + 1 - first);
                for n in 0..left.abs_diff(first) {
                    let (a, b) = if left > first {
                        (first + n + width, first + n)
                    } else {
                        (first - 1 - n, first - 1 - n + width)
                    };
                    transfer(spare, carry, &self.vacant[a], &self.vacant[b], a, b);
                    swap(&mut carry, &mut spare);
                }
                let frame = track.places[usize::from(to)].frame;
                self.touched[frame] = true;
                if self.metric == Metric::Steps {
                    put_all(&mut self.next[frame], carry);
                } else if arrive(
                    &mut self.at[usize::from(to)],
                    &mut self.next[frame],
                    carry,
                    &self.unseen[frame],
                ) != 0
                {
                    if u32::from(to) > from { waiting |= 1 << to } else { later |= 1 << to }
                }
            }
        }
    }
}

#[inline(always)]
fn settle<const W: usize>(front: &mut Cube<W>, next: &mut Cube<W>, unseen: &mut Cube<W>) -> usize {
    let mut count = 0;
    for i in 0..W {
        front[i] = next[i] & unseen[i];
        unseen[i] ^= front[i];
        count += front[i].count_ones() as usize;
    }
    count
}
#[inline(always)]
fn lift<const W: usize>(out: &mut Cube<W>, from: &Cube<W>, vacant: &Cube<W>, slot: usize) {
    for i in 0..W {
        out[i] = shifted(from, i, 0, 1 << slot) & vacant[i];
    }
}
#[inline(always)]
fn put<const W: usize>(out: &mut Cube<W>, from: &Cube<W>, slot: usize) {
    for i in 0..W {
        out[i] |= shifted(from, i, 1 << slot, 0);
    }
}
#[inline(always)]
fn put_all<const W: usize>(out: &mut Cube<W>, from: &Cube<W>) {
    for i in 0..W {
        out[i] |= from[i];
    }
}
#[inline(always)]
fn gather<const W: usize>(out: &mut Cube<W>, [a, b, c, d]: [&Cube<W>; 4]) {
    for i in 0..W {
        out[i] &= a[i] | b[i] | c[i] | d[i];
    }
}
#[inline(always)]
fn flow<const W: usize>(out: &mut Cube<W>, a: &Cube<W>, b: &Cube<W>, open: &Cube<W>) -> u64 {
    let mut any = 0;
    for i in 0..W {
        let new = (a[i] | b[i]) & open[i] & !out[i];
        out[i] |= new;
        any |= new;
    }
    any
}
#[inline(always)]
fn both<const W: usize>(out: &mut Cube<W>, a: &Cube<W>, b: &Cube<W>, c: &Cube<W>) -> u64 {
    let mut any = 0;
    for i in 0..W {
        out[i] = a[i] & b[i] & c[i];
        any |= out[i];
    }
    any
}
#[inline(always)]
fn transfer<const W: usize>(
    out: &mut Cube<W>,
    from: &Cube<W>,
    va: &Cube<W>,
    vb: &Cube<W>,
    a: usize,
    b: usize,
) {
    for i in 0..W {
        out[i] = (from[i] | shifted(from, i, 1 << b, 1 << a) & !vb[i]) & va[i];
    }
}
#[inline(always)]
fn arrive<const W: usize>(
    at: &mut Cube<W>,
    next: &mut Cube<W>,
    carry: &Cube<W>,
    unseen: &Cube<W>,
) -> u64 {
    let mut any = 0;
    for i in 0..W {
        let new = carry[i] & unseen[i] & !at[i];
        at[i] |= new;
        next[i] |= new;
        any |= new;
    }
    any
}
