//! The settings at the top of a game.

use puzzle_core::scene::Rgb;

use super::colours::{self, Palette};
use super::lines::{Fault, Span};

/// The settings that change nothing for a solver.
const OTHERS: [&str; 15] = [
    "again_interval",
    "author",
    "debug",
    "flickscreen",
    "homepage",
    "key_repeat_interval",
    "norepeat_action",
    "norestart",
    "noundo",
    "scanline",
    "throttle_movement",
    "title",
    "verbose_logging",
    "youtube",
    "zoomscreen",
];

pub(crate) struct Prelude {
    pub(crate) has_action: bool,
    pub(crate) runs_rules_on_level_start: bool,
    pub(crate) requires_player_movement: bool,
    pub(super) palette: &'static Palette,
    /// The colour behind all sprites. Its palette may be named after it.
    backdrop: String,
}

impl Default for Prelude {
    fn default() -> Self {
        Self {
            has_action: true,
            runs_rules_on_level_start: false,
            requires_player_movement: false,
            palette: colours::DEFAULT_PALETTE,
            backdrop: String::new(),
        }
    }
}

impl Prelude {
    pub(crate) fn backdrop(&self) -> Rgb {
        let colour = colours::take(&mut Span { offset: 0, text: &self.backdrop }, self.palette);
        colour.ok().flatten().unwrap_or_default()
    }

    pub(super) fn read(&mut self, mut line: Span<'_>) -> Result<(), Fault> {
        let whole = line;
        match line.name().text {
            "noaction" => self.has_action = false,
            "run_rules_on_level_start" => self.runs_rules_on_level_start = true,
            "require_player_movement" => self.requires_player_movement = true,
            "color_palette" => self.palette = colours::palette(line)?,
            "text_color" => _ = colours::take(&mut line, self.palette)?,
            "background_color" => {
                line.text.clone_into(&mut self.backdrop);
                colours::take(&mut line, self.palette)?;
            }
            "realtime_interval" => {
                return Err(whole.fault("a real-time game has no shortest solution in keys"));
            }
            name if OTHERS.contains(&name) => {}
            _ => {
                return Err(whole
                    .fault(format!("`{}` is no setting of PuzzleScript", whole.quoted()))
                    .help("a game has settings such as `title`, and then the line `OBJECTS`; the additions of forks, such as PuzzleScript Plus, are not read"));
            }
        }
        Ok(())
    }
}
