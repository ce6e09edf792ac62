//! Plain descriptions of what the player is shown.
//!
//! The app's modes yield these, and a front end presents them: `ui` draws them, and `speech` tells them in lines.
//! Nothing here knows of cells, sizes or styles. The lists also hold their own cursor, so that
//! choosing, searching and paging work whether or not anything was drawn.

mod capabilities;
mod dashboard;
mod death_review;
mod feedback;
mod help;
mod hint;
mod log;
mod menu;
mod news;
mod page;
mod scores;
mod text_field;

pub use capabilities::{Capabilities, FrontEnd};
pub use dashboard::{
    ClassCard, Dashboard, LogTail, MapCursor, MapMark, MarkKind, Status, StatusTone, Tense,
    Timeline,
};
pub use death_review::{ChancePoint, DeathReview};
pub use feedback::{DisplayLimits, DrawReport, MouseTarget, ScrollWindow};
pub use help::help_blocks;
pub use hint::Hint;
pub use log::{LogDirection, LogView, Scrollback};
pub use menu::{MenuList, MenuRow};
pub use news::{importance, keep_most_important};
pub use page::{
    Compass, Ending, Icon, KeyHelp, LegendEntry, Page, PageBlock, PageBody, TextSpan, Tone,
};
pub use scores::{ScoreList, ScoreRowKind};
pub use text_field::{EditResult, PromptView, TextField};

use crate::config::Settings;
use crate::scene::Scene;

/// Everything that a front end needs in order to present the app as it is now.
pub struct Description<'a> {
    /// The screen that takes the player's input.
    pub screen: Screen<'a>,
    /// What lies behind `screen`, if that is an overlay.
    pub backdrop: Option<Screen<'a>>,
    /// The keys that are worth naming on `screen`. The last matter most.
    pub hints: Vec<Hint>,
    /// Whether the player has asked for the opposite of the sidebar's setting.
    pub sidebar_toggled: bool,
    pub settings: &'a Settings,
}

/// What one mode shows.
pub enum Screen<'a> {
    /// Only the game's name. It lies behind the questions at launch, before there is a run.
    Title,
    /// The map with its panes, of a live run or of a recording.
    Dashboard(Box<Dashboard<'a>>),
    /// The review of a death, with one moment of its fight.
    DeathReview(Box<DeathReview<'a>>),
    /// The whole floor at once.
    Overview(&'a Scene),
    /// The whole log.
    Log(LogView<'a>),
    Menu(&'a MenuList),
    Prompt(PromptView<'a>),
    Page(Page<'a>),
    Scores(&'a ScoreList),
}

impl Screen<'_> {
    /// Whether it opens over another screen, which stays in sight behind it.
    pub fn is_overlay(&self) -> bool {
        match self {
            Self::Title
            | Self::Dashboard(_)
            | Self::DeathReview(_)
            | Self::Overview(_)
            | Self::Log(_) => false,
            Self::Menu(_) | Self::Prompt(_) | Self::Page(_) | Self::Scores(_) => true,
        }
    }
}

impl<'a> From<Dashboard<'a>> for Screen<'a> {
    fn from(dashboard: Dashboard<'a>) -> Self {
        Self::Dashboard(Box::new(dashboard))
    }
}
