//! Generates many floors, and checks what must hold for each.

mod generators;
mod regions;
