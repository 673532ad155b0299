use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::frames::Frames;
use super::random::Random;
use super::{LevelError, PieceSet, wave};
use crate::klotski::position::Position;
use crate::{KlotskiBoard, Metric};

/// Draws layouts whose shortest solution has exactly a given length.
///
/// The same options give the same levels on every platform.
///
/// ```
/// use huarongdao::{Generator, solve_min_moves};
///
/// let level = Generator::new().seed(7).level(40)?;
/// assert_eq!(solve_min_moves(&level)?.len(), 40);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Generator {
    seed: u64,
    metric: Metric,
    set: Option<PieceSet>,
}

impl Generator {
    /// A generator with seed 0 that counts [moves](Metric::Moves) and draws from every piece set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the seed, which decides the levels.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets what the length of a solution counts.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Draws from this piece set alone.
    #[must_use]
    pub fn piece_set(self, set: PieceSet) -> Self {
        Self { set: Some(set), ..self }
    }

    /// A level whose optimum is `length`.
    ///
    /// # Errors
    /// [`LevelError::TooLong`], with the maximum, if there is none, and [`LevelError::Unsolvable`]
    /// if the chosen piece set has no level of any length.
    pub fn level(&self, length: usize) -> Result<KlotskiBoard, LevelError> {
        self.levels(length, 1).map(|levels| levels[0])
    }

    /// `count` different levels whose optimum is `length`, from as many piece sets as possible.
    ///
    /// A larger `count` gives the same levels first. A mirror image counts as another level.
    ///
    /// # Errors
    /// As [`level`](Self::level), and [`LevelError::TooFew`] with the number that exist.
    pub fn levels(&self, length: usize, count: usize) -> Result<Vec<KlotskiBoard>, LevelError> {
        let mut draw =
            Draw { generator: self, length, count, maximum: None, hands: BTreeMap::new() };
        let hands = self.sets(length).map(|set| draw.hand(set)).filter(|hand| !hand.is_empty());
        let hands: Vec<_> = hands.take(count.max(1)).collect();

        let maximum = draw.maximum.ok_or(LevelError::Unsolvable)?;
        (length <= maximum).ok_or(LevelError::TooLong { maximum, metric: self.metric })?;
        let available = hands.iter().map(Vec::len).sum();
        (count <= available).ok_or(LevelError::TooFew { available })?;

        let rounds = (0..).flat_map(|nth| hands.iter().filter_map(move |hand| hand.get(nth)));
        Ok(rounds.take(count).map(|&level| KlotskiBoard::from_position(level)).collect())
    }

    /// The piece sets in the order to try them. Crowded ones tend to come first: they make the
    /// better puzzles, and all the long ones.
    fn sets(&self, length: usize) -> impl Iterator<Item = PieceSet> {
        let allowed = PieceSet::all().filter(|&set| self.set.is_none_or(|chosen| set == chosen));
        let mut random = Random::new(self.seed).fork(length as u64);
        let mut keyed: Vec<_> =
            allowed.map(|set| ((random.next() >> 8) * u64::from(set.empty_cells()), set)).collect();
        keyed.sort_unstable();
        keyed.into_iter().map(|(_, set)| set)
    }
}

/// One request under way.
struct Draw<'a> {
    generator: &'a Generator,
    length: usize,
    count: usize,
    /// The greatest distance met, up to `length`.
    maximum: Option<usize>,
    /// The hands of sets that were searched along with another, before their turn.
    hands: BTreeMap<PieceSet, Vec<Position>>,
}

impl Draw<'_> {
    /// Up to `count` levels of `set`, in random order.
    fn hand(&mut self, set: PieceSet) -> Vec<Position> {
        if !self.hands.contains_key(&set) {
            self.search(&if self.generator.set.is_some() { vec![set] } else { set.family() });
        }
        self.hands.remove(&set).unwrap_or_default()
    }

    fn search(&mut self, sets: &[PieceSet]) {
        let frames = Frames::new(sets[0]);
        let mut by_soldiers = vec![Vec::new(); frames.slots.into()];
        wave::spread(&frames, sets, self.generator.metric, &mut |layer| {
            self.maximum = self.maximum.max(Some(layer.distance));
            if layer.distance < self.length {
                return ControlFlow::Continue(());
            }
            for (frame, pattern) in layer.layouts {
                by_soldiers[pattern.count_ones() as usize].push((frame as u16, pattern));
            }
            ControlFlow::Break(())
        });
        for &set in sets {
            let pool = &mut by_soldiers[usize::from(set.soldiers())];
            // A level must not depend on the order in which the search finds layouts.
            pool.sort_unstable();
            let pieces = u32::from_le_bytes([set.vertical(), set.horizontal(), set.soldiers(), 0]);
            let random =
                Random::new(self.generator.seed).fork(self.length as u64).fork(pieces.into());
            let drawn = random.draw(pool, self.count);
            let hand = drawn.iter().map(|&(frame, pattern)| frames.layout(frame.into(), pattern));
            self.hands.insert(set, hand.collect());
        }
    }
}
