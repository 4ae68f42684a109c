//! The game in play. It has this worker to itself, and its searches run in others.

use std::cell::RefCell;
use std::ops::RangeFrom;

use puzzle_core::{Choice, Options};
use puzzle_session::play::{Action, Hint, Job, News, Optimum, Play, Remark};
use serde_json::{Value, json};

use crate::board::Source;
use crate::{Reply, said};

struct Table {
    play: Play,
    /// The searches that are wanted, each with its number.
    jobs: Vec<(usize, Job)>,
    /// The numbers that no job has had.
    numbers: RangeFrom<usize>,
    remark: Option<Remark>,
}

thread_local! {
    static TABLE: RefCell<Option<Table>> = const { RefCell::new(None) };
}

/// Starts a game with its optimum hidden, and plays some moves.
pub(crate) fn start(source: &Source, moves: Vec<String>) -> Reply {
    let mut play = Play::new(&source.document()?, &Options::default()).map_err(said)?;
    play.act(&Action::ToggleOptimum);
    moves.into_iter().for_each(|name| _ = play.act(&Action::Play(name)));
    TABLE.set(Some(Table { play, jobs: Vec::new(), numbers: 0.., remark: None }));
    change(|_| ())
}

pub(crate) fn act(action: &Action) -> Reply {
    change(|table| table.remark = table.play.act(action))
}

pub(crate) fn deliver(number: usize, news: News) -> Reply {
    change(|table| _ = table.jobs.iter().find(|it| it.0 == number).map(|it| it.1.deliver(news)))
}

/// Changes the game, and says all about it.
fn change(change: impl FnOnce(&mut Table)) -> Reply {
    TABLE.with_borrow_mut(|table| {
        let table = table.as_mut().ok_or("no game is in play")?;
        change(table);
        let Table { play, jobs, numbers, remark } = table;
        play.refresh().map_err(said)?;
        jobs.extend(numbers.zip(std::iter::from_fn(|| play.take_job())));
        jobs.retain(|(_, job)| job.is_wanted());
        Ok(json!({
            "solution": play.moves_text(),
            "moves": play.moves(),
            "film": play.replay(),
            "cost": play.cost(),
            "metric": play.metric(),
            "counts": play.counts(),
            "isSolved": play.is_solved(),
            "isLost": !play.is_solved() && (play.is_stuck() || play.is_deadlocked()),
            "chosen": play.chosen(),
            "choices": Value::from_iter(play.moves_at_hand().map(choice)),
            "optimum": optimum(play.optimum()),
            "excess": play.excess().map(|it| json!([it.more, it.metric])),
            "hint": play.hint().map(hint),
            "remark": remark.map(|remark| format!("{remark:?}")),
            "jobs": Value::from_iter(jobs.iter().map(|(number, job)| json!([number, job.task()]))),
        }))
    })
}

fn choice(choice: Choice) -> Value {
    json!({"name": choice.name, "direction": choice.gesture.direction})
}

fn optimum(optimum: Optimum) -> Value {
    match optimum {
        Optimum::Searching(least) => json!({"state": "searching", "cost": least}),
        Optimum::Known(cost) => json!({"state": "known", "cost": cost}),
        Optimum::Unknown(least) => json!({"state": "unknown", "cost": least}),
        Optimum::Unsolvable => json!({"state": "unsolvable", "cost": 0}),
        _ => json!({"state": "hidden", "cost": 0}),
    }
}

fn hint(hint: Hint) -> Value {
    match hint {
        Hint::Move(next, cost) => {
            json!({"state": "optimal", "choice": choice(next), "cost": cost})
        }
        Hint::Unproved(next, cost) => {
            json!({"state": "unproved", "choice": choice(next), "cost": cost})
        }
        Hint::NeverSolvable => json!({"state": "unsolvable"}),
        Hint::NoLongerSolvable => json!({"state": "lost"}),
        Hint::GaveUp(..) => json!({"state": "unknown"}),
        _ => json!({"state": "searching"}),
    }
}
