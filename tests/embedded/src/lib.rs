//! A `no_std` consumer with its own allocator and panic handler.
//!
//! If anything in the library linked `std`, the two panic handlers would clash and fail the build.

#![no_std]

use core::alloc::{GlobalAlloc, Layout};
use core::cell::RefCell;
use core::mem::MaybeUninit;
use core::ptr::{NonNull, null_mut};

use huarongdao::{KlotskiBoard, KlotskiSolver, Solver};
use linked_list_allocator::Heap;

const HEAP_BYTES: usize = 40 << 10;
const CLASSIC: u64 = 0x4b00_0048_4808_0002;

static mut MEMORY: [MaybeUninit<u8>; HEAP_BYTES] = [MaybeUninit::uninit(); HEAP_BYTES];

#[global_allocator]
static ALLOCATOR: Allocator = Allocator(RefCell::new(Heap::empty()));

struct Allocator(RefCell<Heap>);

// SAFETY: the programs that use this have one thread and no interrupts.
unsafe impl Sync for Allocator {}

// SAFETY: `Heap` hands out disjoint blocks of `MEMORY`, which nothing else touches.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let mut heap = self.0.borrow_mut();
        if heap.size() == 0 {
            unsafe { heap.init((&raw mut MEMORY).cast(), HEAP_BYTES) };
        }
        heap.allocate_first_fit(layout).map_or(null_mut(), NonNull::as_ptr)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { self.0.borrow_mut().deallocate(NonNull::new_unchecked(block), layout) }
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    cfg_select! {
        target_arch = "wasm32" => core::arch::wasm32::unreachable(),
        _ => loop {},
    }
}

/// The length of the classic layout's solution within `memory_limit`, or 0 if there is an error.
#[unsafe(no_mangle)]
pub extern "C" fn solve_classic(memory_limit: usize) -> usize {
    let Ok(board) = KlotskiBoard::from_code(CLASSIC) else { return 0 };
    KlotskiSolver::new().memory_limit(memory_limit).solve(&board).map_or(0, |moves| moves.len())
}
