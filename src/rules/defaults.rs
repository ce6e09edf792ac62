//! Helpers for serde's `default` and `skip_serializing_if`, which take functions and not values.
//!
//! A field that is newer than the first release has a default that keeps the old behaviour, and is
//! not written while it has that value. Released rules thus keep their text and their hash.

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn one<T: From<u8>>() -> T {
    1.into()
}

pub fn ten() -> u32 {
    10
}

pub fn hundred() -> u32 {
    100
}

pub fn is_hundred(value: &u32) -> bool {
    *value == 100
}

/// The deepest floor that any rules can have.
pub fn max_depth() -> u32 {
    1000
}

pub fn yes() -> bool {
    true
}

pub fn is_true(value: &bool) -> bool {
    *value
}
