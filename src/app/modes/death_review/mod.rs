//! The review of a death: waiting for it, and then reading it.

mod reading;
mod waiting;

pub use waiting::open_review;
