//! Shows a finished review over the moments of its fight.

use crate::app::mode::{Mode, Next};
use crate::app::modes::look_back::{LookBack, open_help_if_asked, past_dashboard, show_pack};
use crate::app::modes::play_on::practise_from;
use crate::app::modes::playback::Playback;
use crate::app::state::State;
use crate::game::Action;
use crate::grid::Pos;
use crate::input::{Key, MouseAction, ReplayCommand};
use crate::postmortem::{Mistake, Postmortem};
use crate::screen::{ChancePoint, DeathReview, Hint, MapMark, MarkKind, MouseTarget, Screen};
use crate::session::{self, OpenedRecording};
use crate::store::recording::Playhead;
use crate::text::postmortem::{self as words, Finding};
use crate::text::with_commas;

pub struct ReviewMode {
    postmortem: Postmortem,
    opened: OpenedRecording,
    playhead: Playhead,
    findings: Vec<Finding>,
    /// How the bot went on after each mistake's better action.
    sequels: Vec<Option<String>>,
    chances: Vec<ChancePoint>,
    /// The index of the finding that the player has come to.
    chosen: usize,
}

impl ReviewMode {
    /// Opens at the first finding. The review must have at least one moment.
    pub fn new(postmortem: Postmortem, opened: OpenedRecording) -> Self {
        let findings = words::findings(&postmortem);
        let mistakes = postmortem.mistakes.iter();
        let sequels = mistakes
            .map(|mistake| words::sequel(mistake.better_line.as_ref()?))
            .collect();
        let step = postmortem.moments[findings[0].moment].step;
        Self {
            chances: chart_points(&postmortem, &findings, opened.recording.last_step()),
            playhead: Playhead::new(opened.recording.clone(), step),
            chosen: 0,
            postmortem,
            opened,
            findings,
            sequels,
        }
    }

    fn step_of(&self, finding: &Finding) -> u64 {
        self.postmortem.moments[finding.moment].step
    }

    fn chosen_mistake(&self) -> Option<&Mistake> {
        self.postmortem.mistakes.get(self.chosen)
    }

    /// Goes to a step of the fight. If a finding is about that step, it becomes the chosen one.
    fn seek(&mut self, step: u64) {
        // The review does not go back beyond the start of the fight.
        let step = step.max(self.chances[0].step);
        self.playhead.seek(step);
        let mut findings = self.findings.iter();
        if let Some(index) = findings.position(|finding| self.step_of(finding) == step) {
            self.chosen = index;
        }
    }

    fn go_to_next_finding(&mut self) {
        let next = (self.chosen + 1) % self.findings.len();
        self.seek(self.step_of(&self.findings[next]));
    }

    fn watch_better_line(&self, state: &State) -> Next {
        let mistake = self.chosen_mistake();
        let Some(line) = mistake.and_then(|mistake| mistake.better_line.as_ref()) else {
            return Next::Stay;
        };
        let opened = session::record_line(line, &self.opened.recording.header.identity);
        Next::open(Playback::of_better_line(opened, state))
    }

    fn run_command(&mut self, command: ReplayCommand, state: &State) -> Next {
        let step = self.playhead.step();
        match command {
            ReplayCommand::Close => return Next::Close,
            ReplayCommand::Look => return Next::open(LookBack::at(&self.playhead)),
            ReplayCommand::Inventory => return show_pack(self.playhead.recorded_scene()),
            ReplayCommand::PlayOn => return practise_from(&self.opened, step),
            ReplayCommand::BetterLine => return self.watch_better_line(state),
            ReplayCommand::NextMistake => self.go_to_next_finding(),
            ReplayCommand::Forward => self.seek(step + 1),
            ReplayCommand::Back => self.seek(step.saturating_sub(1)),
            ReplayCommand::Start => self.seek(0),
            ReplayCommand::End => self.seek(self.opened.recording.last_step()),
            // The other commands start playback or jump beyond the fight, which a review does not
            // offer.
            _ => {}
        }
        Next::Stay
    }

    /// Says what happened at the step that is shown.
    fn status(&self) -> String {
        let step = self.playhead.step();
        let mut moments = self.postmortem.moments.iter();
        if let Some(index) = moments.position(|moment| moment.step == step) {
            words::moment_summary(&self.postmortem, index)
        } else if step == self.opened.recording.last_step() {
            words::death(&self.postmortem).unwrap_or_default()
        } else {
            format!("Turn {}.", with_commas(self.playhead.scene().turn))
        }
    }

    /// Returns the cell that the better action is aimed at, while its moment is shown.
    fn advised_cell(&self) -> Option<Pos> {
        let mistake = self.chosen_mistake()?;
        let moment = &self.postmortem.moments[mistake.moment];
        if moment.step != self.playhead.step() {
            return None;
        }
        match mistake.better {
            Action::Move(dir) | Action::Walk(dir, _) | Action::Close(dir) => {
                Some(moment.view().pos().step(dir))
            }
            Action::Throw(_, aim) | Action::Zap(_, aim) | Action::Power(_, aim) => Some(aim),
            _ => None,
        }
    }
}

fn chart_points(postmortem: &Postmortem, findings: &[Finding], last_step: u64) -> Vec<ChancePoint> {
    let mut points = Vec::new();
    for (index, moment) in postmortem.moments.iter().enumerate() {
        points.push(ChancePoint {
            step: moment.step,
            turn: moment.view().turn(),
            chance: postmortem.chances[index],
            is_marked: findings.iter().any(|finding| finding.moment == index),
        });
    }
    points.push(ChancePoint {
        step: last_step,
        turn: postmortem.last_turn,
        chance: 0.0,
        is_marked: false,
    });
    points
}

impl Mode for ReviewMode {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        match state.keymap().command(key) {
            Some(command) => self.run_command(command, state),
            None => open_help_if_asked(key, state),
        }
    }

    fn mouse(&mut self, mouse: MouseAction, target: MouseTarget, state: &mut State) -> Next {
        match (mouse, target) {
            (MouseAction::Click, MouseTarget::Step(step)) => self.seek(step),
            (MouseAction::WheelUp, _) => return self.run_command(ReplayCommand::Back, state),
            (MouseAction::WheelDown, _) => return self.run_command(ReplayCommand::Forward, state),
            (MouseAction::RightClick, _) => return Next::Close,
            (MouseAction::Click | MouseAction::Hover, _) => {}
        }
        Next::Stay
    }

    fn describe<'a>(&'a self, state: &'a State) -> Screen<'a> {
        let playhead = &self.playhead;
        let step = playhead.step();
        let mut dashboard = past_dashboard(playhead.scene(), playhead.recent_log(), step, state);
        dashboard.damage_taken = playhead.damage_taken();
        dashboard.status.text = self.status();
        if let Some(pos) = self.advised_cell() {
            let kind = MarkKind::Cursor;
            dashboard.marks.push(MapMark { pos, kind });
        }

        let mut headline = words::headline(&self.postmortem);
        if self.findings.len() > 1 {
            headline = format!("mistake {} of {}", self.chosen + 1, self.findings.len());
        }
        let points_so_far = self.chances.partition_point(|point| point.step <= step);
        Screen::DeathReview(Box::new(DeathReview {
            headline,
            findings: self.findings.iter().map(|it| it.text.as_str()).collect(),
            chosen: self.chosen,
            sequel: self.sequels.get(self.chosen).and_then(Option::as_deref),
            chances: &self.chances,
            shown: points_so_far.saturating_sub(1),
            dashboard,
        }))
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        let mut hints = vec![
            (ReplayCommand::Inventory, "pack"),
            (ReplayCommand::Look, "look"),
            (ReplayCommand::Back, "back"),
            (ReplayCommand::Forward, "on"),
        ];
        if self.findings.len() > 1 {
            hints.push((ReplayCommand::NextMistake, "next"));
        }
        if self.chosen_mistake().is_some() {
            hints.push((ReplayCommand::BetterLine, "watch"));
        }
        hints.push((ReplayCommand::PlayOn, "try it"));
        hints.push((ReplayCommand::Close, "close"));
        state.hints(&hints)
    }
}
