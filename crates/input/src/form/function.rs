//! Reads the arguments of a function: as a judge's page shows them, or as code declares them.

use super::{Form, Word, number, refuse_long_cells, words};
use crate::bare::{literal, read_below};
use crate::board::{Alphabet, QUOTES};
use crate::wording::same_name;
use crate::{Error, Level, sniff};

/// A level for each list in `text`. After a fault in one, the later ones are still read.
pub(crate) fn calls(form: &Form, text: &str, alphabet: &Alphabet) -> Vec<Level> {
    let (lists, mut fault) = literal::find(text, alphabet, !form.is_numeric);
    if lists.is_empty() && fault.is_none() && !text.trim().is_empty() {
        let name = form.signature().nth(1).unwrap_or("board");
        let error =
            Error::at(sniff::after_remarks(text), format!("`{name}` must be a list of rows"));
        fault = Some(error.help(how_to_call(form)));
    }
    // The text before the first list, and after each.
    let starts = [0].into_iter().chain(lists.iter().map(|list| list.span.end));
    let ends = lists.iter().map(|list| list.span.start).chain([text.len()]);
    let gaps = Vec::from_iter(starts.zip(ends).map(|(start, end)| words(text, start..end, is_gap)));
    let mut levels = Vec::new();
    for (index, list) in lists.iter().enumerate() {
        let (level, mut at) = (levels.push_mut(Level::at(list.span.start)), list.span.end);
        let mut read = || {
            board(form, text, list, level)?;
            for (place, argument) in form.arguments().enumerate() {
                let missing =
                    || Error::at(at, format!("the input ends before `{}`", argument.word));
                let found = find_argument(form, argument.word, place, &gaps, index);
                let (start, word) = found.ok_or_else(|| missing().help(how_to_call(form)))?;
                argument.set(number(word, start, argument.word)?, start, level);
                at = at.max(start + word.len());
            }
            Ok(())
        };
        read().unwrap_or_else(|error: Error| level.refuse(error));
        let end = lists.get(index + 1).map_or(text.len(), |next| next.span.start);
        // The next call's declarations may come right after this list.
        let is_own = literal::assignment(text, at)
            .is_some_and(|assigned| form.argument(assigned.1).is_some());
        read_below(level, &Vec::from_iter(text[at..end].lines()), text, !is_own);
    }
    levels.extend(fault.map(|error| Level::failure(error.offset(), error)));
    levels
}

fn board(form: &Form, text: &str, list: &literal::List, level: &mut Level) -> Result<(), Error> {
    let no_rows = || Error::at(list.span.start, "there is no board: it has no rows");
    let first = list.rows.first().ok_or_else(no_rows)?;
    for row in &list.rows {
        let before = &text[..row.start];
        let kind = match form.is_numeric {
            true if before.ends_with(['[', '{', '(']) => {
                let has_long =
                    text.as_bytes()[row.clone()].windows(2).any(|pair| pair[0].min(pair[1]) > b',');
                let cells = if has_long { words(text, row.clone(), is_gap) } else { Vec::new() };
                refuse_long_cells(&cells, "a cell is one digit, with a comma after it")?;
                continue;
            }
            false if before.ends_with(QUOTES) => continue,
            true => "a list of numbers, as in `[0, 1]`",
            false => "a string, in quotes",
        };
        return Err(Error::at(row.start, format!("each row of this judge is {kind}")));
    }
    let cols = text[first.clone()].chars().filter(|&c| !is_gap(c)).count();
    form.check_size((list.rows.len(), cols), list.span.start, level);
    level.add_rows("board", list.rows.clone());
    Ok(())
}

/// The argument with this `name` and `place` for a list, among the words in the `gaps` around the
/// lists. It follows that list, or its name, or the function's name.
fn find_argument<'a>(
    form: &Form,
    name: &str,
    place: usize,
    gaps: &[Vec<Word<'a>>],
    list: usize,
) -> Option<Word<'a>> {
    let is_number =
        |word: &Word<'_>| word.1.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    let after = |gap: usize, name: &str, distance: usize| {
        let is_name =
            |word: &str| word.rsplit('.').next().is_some_and(|last| same_name(last, name));
        let runs = gaps[gap].windows(distance + 1).filter(|run| is_name(run[0].1));
        runs.map(|run| run[distance]).find(is_number)
    };
    let are_declared_first =
        after(0, name, 1).is_some() && after(gaps.len() - 1, name, 1).is_none();
    (gaps[list + 1].get(place).copied().filter(is_number))
        .or_else(|| after(if are_declared_first { list } else { list + 1 }, name, 1))
        .or_else(|| after(list + 1, form.signature().next()?, place + 2))
}

fn how_to_call(form: &Form) -> String {
    format!("give the arguments of `{}`, as the judge's page shows them", form.template)
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || ",;=:()".contains(character)
}
