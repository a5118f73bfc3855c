//! Reading a child's pipe in bounded memory, without ever blocking on it.

use std::io::{ErrorKind, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

/// The bytes of a pipe, gathered by a thread.
pub struct Capture {
    /// The bytes that are kept, and the count of all.
    bytes: Arc<Mutex<(Vec<u8>, usize)>>,
    /// Disconnects when the thread ends.
    done: Receiver<()>,
}

impl Capture {
    /// After each read, `keep` may trim the bytes, and says whether to read on.
    pub fn new(
        mut pipe: impl Read + Send + 'static,
        keep: impl Fn(&mut Vec<u8>) -> bool + Send + 'static,
    ) -> Self {
        let bytes = Arc::new(Mutex::new((Vec::new(), 0)));
        let (sender, done) = mpsc::channel();
        let wanted = Arc::downgrade(&bytes);
        thread::spawn(move || {
            let _sender = sender;
            let mut buffer = [0; 1 << 14];
            loop {
                let count = match pipe.read(&mut buffer) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => break,
                    Ok(count) => count,
                };
                let Some(bytes) = wanted.upgrade() else { break };
                let (kept, total) = &mut *lock(&bytes);
                kept.extend_from_slice(&buffer[..count]);
                *total += count;
                if !keep(kept) {
                    break;
                }
            }
        });
        Self { bytes, done }
    }

    pub fn size(&self) -> usize {
        lock(&self.bytes).1
    }

    /// The bytes, once the pipe has closed or the deadline has passed.
    pub fn finish(self, deadline: Instant) -> Vec<u8> {
        let _ = self.done.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        std::mem::take(&mut lock(&self.bytes).0)
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
