//! The part of a game that a save holds, and the conversions between it and the whole game.
//!
//! The fields of `Game` are private, so that other modules see only what the hero knows. `Saved`
//! has the same fields in public, for the store to write and to bring back.

/// Declares `Game` and `Saved` from one list of fields, so that the two cannot drift apart.
macro_rules! declare_game {
    (
        saved { $($(#[$saved_doc:meta])* $saved:ident: $saved_type:ty,)* }
        not_saved { $($(#[$other_doc:meta])* $other:ident: $other_type:ty,)* }
    ) => {
        /// One run, from its first turn to its end.
        #[derive(Clone, Debug)]
        pub struct Game {
            $($(#[$saved_doc])* pub(super) $saved: $saved_type,)*
            $($(#[$other_doc])* pub(super) $other: $other_type,)*
        }

        /// The fields of a [`Game`] that a save holds.
        pub struct Saved {
            $($(#[$saved_doc])* pub $saved: $saved_type,)*
        }

        impl From<Game> for Saved {
            fn from(game: Game) -> Self {
                Self { $($saved: game.$saved,)* }
            }
        }

        impl Game {
            /// Takes the saved fields, and gives every other field its default.
            pub(super) fn with_saved_fields(saved: Saved) -> Self {
                Self {
                    $($saved: saved.$saved,)*
                    $($other: Default::default(),)*
                }
            }
        }
    };
}
pub(super) use declare_game;
