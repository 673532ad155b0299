//! The same search with no goal, for an analysis.

use alloc::vec::Vec;

use fearless_simd::Level as InstructionSet;

use super::buffers::Round;
use super::entry::Entry;
use super::{Buffers, Rules};
use crate::klotski::cells::Cells;
use crate::klotski::position::Position;
use crate::klotski::space::Positions;
use crate::search::{Budget, OutOfMemory};

/// Every position that the distinct `sources` reach, nearest first, and where each distance ends.
///
/// If the sources are `symmetric`, with the mirror image of each among them, it searches only half.
pub(crate) fn flood(
    space: &Positions,
    instructions: InstructionSet,
    sources: &[u64],
    symmetric: bool,
    buffers: &mut Buffers,
    budget: &mut Budget,
) -> Result<(Vec<u64>, Vec<usize>), OutOfMemory> {
    let (metric, gaps) = (space.metric, space.start.position().empty().count());
    let rules = Rules { instructions, metric, gaps, target: Cells::NONE, symmetric, bound: None };
    buffers.clear();
    for &source in sources {
        buffers.add_source(Entry::at(Position::from_word(source)).canonical(symmetric), budget)?;
    }
    let mut ends = Vec::new();
    loop {
        let round = buffers.round(&rules, budget)?;
        let end = buffers.visited.len();
        if !matches!(round, Round::More(0)) && end > ends.last().copied().unwrap_or(0) {
            budget.reserve(&mut ends, 1)?;
            ends.push(end);
        }
        if !matches!(round, Round::More(_)) {
            break;
        }
    }

    let entries = buffers.visited.entries();
    let (mut words, mut start) = (budget.vec(entries.len() << u8::from(symmetric))?, 0);
    for end in &mut ends {
        let layer = entries[start..*end].iter();
        let layer = layer.map(|sets| Entry::from_sets(sets.map(Cells)).position());
        words.extend(layer.clone().map(Position::word));
        if symmetric {
            words.extend(layer.filter(|&at| at.mirrored() != at).map(|at| at.mirrored().word()));
        }
        (start, *end) = (*end, words.len());
    }
    Ok((words, ends))
}
