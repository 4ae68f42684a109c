//! What the page's workers call. A request and its reply are JSON.
//!
//! The test in `typescript.rs` writes their types to `web/src/engine/types.ts`.

mod analysis;
mod board;
mod catalogue;
mod edit;
mod play;
mod search;
mod stress;
mod survey;
#[cfg(test)]
mod typescript;

use puzzle_all as _;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// A reply, or a message for the user.
type Reply<T> = Result<T, String>;

/// Gives each method its name. Its types are those of its function.
macro_rules! methods {
    ($($name:ident: $function:path,)*) => {
        fn answer(method: &str, request: &str) -> Reply<Value> {
            match method {
                $(stringify!($name) => run($function, request),)*
                _ => Err(format!("there is no method `{method}`")),
            }
        }

        #[cfg(test)]
        fn describe(types: &mut typescript::Types) {
            $(types.add_method(stringify!($name), $function);)*
        }
    };
}

methods! {
    catalogue: catalogue::all,
    recognize: board::recognize,
    open: board::open,
    film: board::film,
    svg: board::svg,
    edit: edit::edit,
    set: edit::set,
    nextRound: edit::next_round,
    empty: edit::empty,
    solve: search::solve,
    analyze: analysis::analyze,
    survey: survey::survey,
    generate: search::generate,
    task: search::task,
    play: play::start,
    act: play::act,
    deliver: play::deliver,
    stress: stress::run,
    timedOut: stress::timed_out,
}

#[wasm_bindgen]
extern "C" {
    /// Passes news to the page, while a request is under way.
    #[wasm_bindgen(js_namespace = puzzleHost, js_name = tell)]
    fn tell_json(news: &str);
}

fn tell(news: impl Serialize) {
    tell_json(&json!(news).to_string());
}

/// Answers a request with `{"ok": …}` or `{"error": "…"}`.
#[wasm_bindgen]
pub fn call(method: &str, request: &str) -> String {
    std::panic::set_hook(Box::new(|panic| tell(json!({"panic": panic.to_string()}))));
    let reply = answer(method, request);
    reply.map_or_else(|error| json!({"error": error}), |ok| json!({"ok": ok})).to_string()
}

fn run<R: DeserializeOwned, T: Serialize>(
    method: fn(R) -> Reply<T>,
    request: &str,
) -> Reply<Value> {
    let reply = method(serde_json::from_str(request).map_err(said)?)?;
    serde_json::to_value(reply).map_err(said)
}

/// An error as a message.
fn said(error: impl ToString) -> String {
    error.to_string()
}
