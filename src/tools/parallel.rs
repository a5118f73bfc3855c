//! Working through a list on every core, from its front.
//!
//! `rayon` gives each thread a part of the list. Our lists have the likeliest item first and may
//! have no end, so here each thread takes the next item instead.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::thread;

use anyhow::Result;
use itertools::Itertools;

/// Each run or quick build may use 1 GB, so we use no more cores than this.
const MOST_CORES: usize = 8;

pub fn cores() -> usize {
    all_cores().min(MOST_CORES)
}

pub fn all_cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZeroUsize::get))
}

/// The results of `work`, in the order of `items`.
pub fn each<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    until(cores(), items, work, |_| false)
}

/// Like `each`. But once a result `is_last`, no more items are begun.
/// Those that are under way are finished, so a few results may follow it. An error stops the work in
/// the same way, and the first one is returned.
pub fn until<T, R: Send>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<R> + Sync,
    is_last: impl Fn(&R) -> bool + Sync,
) -> Result<Vec<R>> {
    let items = Mutex::new(items.enumerate().fuse());
    let is_over = AtomicBool::new(false);
    let next = || items.lock().expect("no thread panics").next();
    let worker = || {
        let mut results = Vec::new();
        while !is_over.load(Ordering::Relaxed)
            && let Some((index, item)) = next()
        {
            let result = work(item);
            is_over.fetch_or(result.as_ref().map_or(true, &is_last), Ordering::Relaxed);
            results.push((index, result));
        }
        results
    };
    thread::scope(|scope| {
        let workers = (0..threads).map(|_| scope.spawn(worker)).collect_vec();
        let results = workers.into_iter().flat_map(|it| it.join().expect("no thread panics"));
        results.sorted_by_key(|(index, _)| *index).map(|(_, result)| result).collect()
    })
}

#[test]
fn threads_work_side_by_side_and_results_keep_their_order() {
    let meeting = std::sync::Barrier::new(3);
    let work = |item: usize| {
        if item < 3 {
            meeting.wait();
        }
        Ok(item)
    };
    let results = until(3, 0.., work, |&item| item >= 50).unwrap();
    assert!(results.len() > 50);
    assert_eq!(results, Vec::from_iter(0..results.len()));
}
