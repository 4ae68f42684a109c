//! What the page's workers call. A request and its reply are JSON, typed in `web/src/types.ts`.

mod board;
mod catalogue;
mod play;
mod search;
mod stress;

use puzzle_all as _;
use puzzle_core::edit::Edit;
use puzzle_session::play::{Action, News, Task};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use self::board::Source;

#[wasm_bindgen]
extern "C" {
    /// Passes news to the page, while a request is under way.
    #[wasm_bindgen(js_namespace = puzzleHost, js_name = tell)]
    fn tell_json(news: &str);
}

fn tell(news: &Value) {
    tell_json(&news.to_string());
}

/// A reply, or a message for the user.
type Reply = Result<Value, String>;

#[derive(Deserialize)]
#[serde(tag = "method", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Catalogue,
    Open { source: Source },
    Edit { source: Source, edit: Edit },
    Set { source: Source, key: String, value: Option<String> },
    NextRound { source: Source, moves: Vec<String> },
    Svg { source: Source, moves: Vec<String>, summary: String },
    Solve { source: Source, is_any: bool, memory: usize },
    Generate { puzzle: String, seed: u64 },
    Play { source: Source, moves: Vec<String> },
    Act { action: Action },
    Deliver { job: usize, news: News },
    Task { source: Source, task: Task, memory: usize },
    Stress(stress::Order),
}

/// Answers a request with `{"ok": …}` or `{"error": "…"}`.
#[wasm_bindgen]
pub fn call(request: &str) -> String {
    std::panic::set_hook(Box::new(|panic| tell(&json!({"panic": panic.to_string()}))));
    let reply = serde_json::from_str(request).map_err(|error| error.to_string()).and_then(answer);
    reply.map_or_else(|error| json!({"error": error}), |ok| json!({"ok": ok})).to_string()
}

/// The text of a file, in whatever encoding it is.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> String {
    puzzle_core::input::decode(bytes)
}

fn answer(request: Request) -> Reply {
    match request {
        Request::Catalogue => Ok(catalogue::all()),
        Request::Open { source } => board::open(&source),
        Request::Edit { source, edit } => {
            Ok(board::editor(&source.document()?)?.edited(&edit).into())
        }
        Request::Set { source, key, value } => board::set(&source, &key, value.as_deref()),
        Request::NextRound { source, moves } => board::next_round(&source, &moves),
        Request::Svg { source, moves, summary } => board::svg(&source, &moves, &summary),
        Request::Solve { source, is_any, memory } => search::solve(&source, is_any, memory),
        Request::Generate { puzzle, seed } => search::generate(&puzzle, seed),
        Request::Play { source, moves } => play::start(&source, moves),
        Request::Act { action } => play::act(&action),
        Request::Deliver { job, news } => play::deliver(job, news),
        Request::Task { source, task, memory } => search::task(&source, &task, memory),
        Request::Stress(order) => stress::run(&order),
    }
}

/// An error as a message.
fn said(error: impl ToString) -> String {
    error.to_string()
}
