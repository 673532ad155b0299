//! A lower bound on the length of a solution: the goal's pieces must travel, and whatever is in
//! their way must move at least once.

use alloc::vec::Vec;

use super::bits::Bits;
use super::kinds::{Kinds, Place};
use super::lanes::Lanes;
use super::moves::{AnyMover, Mover};
use super::shape::Shape;
use crate::Metric;
use crate::search::{Budget, OutOfMemory};

#[derive(Debug)]
pub(super) struct Bound {
    /// For each place of a piece of the goal, the units to its target on an empty board.
    distances: Vec<u16>,
    /// Scratch: the entries of a position that are not known to move.
    standing: Vec<usize>,
}

impl Bound {
    /// Each piece of the goal must be able to reach its target on an empty board.
    pub(super) fn new(
        kinds: &Kinds,
        mover: &AnyMover,
        budget: &mut Budget,
    ) -> Result<Self, OutOfMemory> {
        let distances = budget.filled(kinds.place_count(), 0)?;
        let mut bound = Self { distances, standing: budget.vec(kinds.pieces.len())? };
        match mover {
            AnyMover::Small(mover, _) => bound.measure(kinds, mover),
            AnyMover::Medium(mover) => bound.measure(kinds, mover),
            AnyMover::Large(mover) => bound.measure(kinds, mover),
        }
        Ok(bound)
    }

    pub(super) fn of(&mut self, position: &[Place], kinds: &Kinds, mover: &AnyMover) -> usize {
        let travel = position.iter().map(|&place| usize::from(self.distances[place as usize]));
        travel.sum::<usize>()
            + match mover {
                AnyMover::Small(mover, _) => self.in_the_way(position, kinds, mover),
                AnyMover::Medium(mover) => self.in_the_way(position, kinds, mover),
                AnyMover::Large(mover) => self.in_the_way(position, kinds, mover),
            }
    }

    fn measure<B: Bits, const N: usize>(&mut self, kinds: &Kinds, mover: &Mover<B, N>) {
        for (kind, shape) in kinds.all.iter().zip(&mover.shapes) {
            let Some(target) = kind.target else { continue };
            let target = B::only(kinds.bit(target));
            for (ring, distance) in rings(shape, target, !B::NONE, mover.metric).zip(0..) {
                for anchor in ring.each() {
                    self.distances[shape.places[anchor] as usize] = distance;
                }
            }
        }
    }

    /// The moves that the other pieces cost, by making them or by forcing a detour.
    fn in_the_way<B: Bits, const N: usize>(
        &mut self,
        position: &[Place],
        kinds: &Kinds,
        mover: &Mover<B, N>,
    ) -> usize {
        let shape = |piece: usize| &mover.shapes[kinds.pieces[piece].1];
        let cells = |piece: usize| shape(piece).cells_at(position[piece]);
        let targets = || kinds.of_pieces().map(|kind| Some(B::only(kinds.bit(kind.target?))));
        let goals = || targets().enumerate().filter_map(|(piece, target)| Some((piece, target?)));
        let others = || {
            (0..position.len()).filter(|&piece| kinds.all[kinds.pieces[piece].1].target.is_none())
        };
        if others().next().is_none() {
            return 0;
        }
        let wanted = goals().fold(B::NONE, |all, (piece, target)| all | shape(piece).cover(target));

        let mut most = 0;
        for (piece, target) in goals() {
            let direct = usize::from(self.distances[position[piece] as usize]);
            self.standing.clear();
            self.standing.extend(others().filter(|&other| !(cells(other) & wanted).any()));
            let on_targets = others().count() - self.standing.len();
            // A route past n standing pieces is open after n rounds of lifting all that it touches.
            let (mut lifted, mut least) = (0, usize::MAX);
            while lifted < least {
                let free = self.standing.iter().fold(!B::NONE, |free, &other| free & !cells(other));
                let mut reached = B::NONE;
                let distance = rings(shape(piece), cells(piece).first(), free, mover.metric)
                    .position(|ring| {
                        reached = reached | ring;
                        (ring & target).any()
                    });
                least =
                    least.min(distance.map_or(usize::MAX, |distance| lifted + distance - direct));
                lifted += 1;
                if lifted < least {
                    let reached = shape(piece).reach(reached, free, Metric::Moves);
                    let touched =
                        shape(piece).cover(shape(piece).reach(reached, !B::NONE, Metric::Steps));
                    self.standing.retain(|&other| !(cells(other) & touched).any());
                }
            }
            most = most.max(on_targets + least);
        }
        most
    }
}

/// The anchors that are 0, 1, 2 and more units from `start`, over `free` cells.
fn rings<B: Bits>(shape: &Shape<B>, start: B, free: B, metric: Metric) -> impl Iterator<Item = B> {
    let mut reached = start;
    core::iter::successors(Some(start), move |&ring| {
        let next = shape.reach(ring, free, metric) & !reached;
        reached = reached | next;
        next.any().then_some(next)
    })
}
