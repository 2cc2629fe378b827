//! How long each stage of a build took, for `build --timings`.

use std::fmt;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::Progress;

/// The stages that have ended, in that order. Stages may run on any thread.
#[derive(Default)]
pub struct Timings(Mutex<Vec<(&'static str, Duration)>>);

impl Timings {
    /// Runs `work`, shows its name meanwhile, and records how long it took.
    pub fn stage<T>(&self, name: &'static str, work: impl FnOnce() -> T) -> T {
        let (started, _progress) = (Instant::now(), Progress::start(name, 0));
        let result = work();
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((name, started.elapsed()));
        result
    }
}

impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stages = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        stages.iter().try_for_each(|(name, time)| writeln!(f, "{:>7} ms  {name}", time.as_millis()))
    }
}
