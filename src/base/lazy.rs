//! A value that is worked out in parallel when it is first asked for, from any thread.

use std::sync::{LazyLock, OnceLock};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// A rayon thread that waits for its own tasks takes up others. With a plain `OnceLock`, one of
/// those could ask for the very value that the thread is making, and never return. So values are
/// made on threads of their own, and making one must not ask for another.
static MAKERS: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| ThreadPoolBuilder::new().stack_size(crate::STACK_BYTES).build().ok());

pub struct Lazy<T>(OnceLock<T>);

impl<T: Send> Lazy<T> {
    pub fn get(&self) -> Option<&T> {
        self.0.get()
    }

    /// Makes it before any parallel task asks, which starts no threads and so reserves no more memory.
    pub fn prepare(&self, make: impl FnOnce() -> T) {
        if self.0.get().is_none() {
            _ = self.0.set(make());
        }
    }

    pub fn get_or_make(&self, make: impl Fn() -> T + Sync) -> &T {
        self.0.get_or_init(|| {
            let apart = thread::scope(|scope| {
                let makers = MAKERS.as_ref()?;
                let maker = thread::Builder::new().spawn_scoped(scope, || makers.install(&make));
                Some(maker.ok()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            });
            apart.unwrap_or_else(make)
        })
    }
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use rayon::prelude::*;

    use super::*;

    #[test]
    fn parallel_tasks_share_one_value_that_is_itself_made_in_parallel() {
        for _ in 0..50 {
            let (lazy, makings) = (Lazy::default(), AtomicUsize::new(0));
            let make = || {
                makings.fetch_add(1, Ordering::Relaxed);
                (0..2000).into_par_iter().with_max_len(1).sum::<usize>()
            };
            let asked = (0..200).into_par_iter().with_max_len(1).map(|_| lazy.get_or_make(make));
            assert!(asked.all(|&sum| sum == 1_999_000));
            assert_eq!(makings.into_inner(), 1);
        }
    }
}
