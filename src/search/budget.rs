use alloc::vec::Vec;

/// The memory limit was reached, or the allocator refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfMemory;

/// The heap bytes that a search may still take. All of its growth goes through here.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    left: usize,
    /// Whether the allocator has refused something that the limit allowed.
    pub(super) refused: bool,
}

impl Budget {
    pub(crate) const fn new(bytes: usize) -> Self {
        Self { left: bytes, refused: false }
    }

    pub(crate) const fn left(&self) -> usize {
        self.left
    }

    pub(crate) fn take(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        self.left = self.left.checked_sub(bytes).ok_or(OutOfMemory)?;
        Ok(())
    }

    pub(crate) fn give_back(&mut self, bytes: usize) {
        self.left = self.left.saturating_add(bytes);
    }

    /// Makes room for `additional` more items, doubling where that still fits.
    #[inline]
    pub(crate) fn reserve<T>(
        &mut self,
        items: &mut Vec<T>,
        additional: usize,
    ) -> Result<(), OutOfMemory> {
        if items.capacity() - items.len() >= additional {
            return Ok(());
        }
        let needed = items.len().checked_add(additional).ok_or(OutOfMemory)?;
        let roomy = (items.capacity() * 2).min(self.left / size_of::<T>());
        self.grow(items, needed.max(roomy))
    }

    /// An empty vector with room for exactly `capacity` items.
    pub(crate) fn vec<T>(&mut self, capacity: usize) -> Result<Vec<T>, OutOfMemory> {
        let mut items = Vec::new();
        self.grow(&mut items, capacity).map(|()| items)
    }

    /// A vector of exactly `len` copies of `item`.
    pub(crate) fn filled<T: Clone>(&mut self, len: usize, item: T) -> Result<Vec<T>, OutOfMemory> {
        let mut items = self.vec(len)?;
        items.resize(len, item);
        Ok(items)
    }

    /// Drops a vector that grew on this budget.
    pub(crate) fn free<T>(&mut self, items: Vec<T>) {
        self.give_back(items.capacity() * size_of::<T>());
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, capacity: usize) -> Result<(), OutOfMemory> {
        let old = items.capacity() * size_of::<T>();
        // While a vector moves, its old and new blocks are both alive.
        let new = capacity.checked_mul(size_of::<T>()).filter(|&new| new <= self.left);
        let new = new.ok_or(OutOfMemory)?;
        if items.try_reserve_exact(capacity - items.len()).is_err() {
            self.refused = true;
            return Err(OutOfMemory);
        }
        self.give_back(old);
        self.take(new)
    }
}
