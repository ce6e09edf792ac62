use std::io;
use std::ops::Range;
use std::sync::Mutex;

/// Counts the disk's operations, and fails those in a range.
#[derive(Debug, Default)]
pub struct Fault(Mutex<(usize, Range<usize>)>);

impl Fault {
    pub fn strike(&self) -> io::Result<()> {
        let (count, failing) = &mut *self.0.lock().unwrap();
        *count += 1;
        if failing.contains(count) { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}
