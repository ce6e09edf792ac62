//! For fields that are newer than the first release. Each has a default that keeps the old game, and
//! is not written while at it, so that released rules keep their text and their hash.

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

pub fn deepest() -> u32 {
    1000
}
