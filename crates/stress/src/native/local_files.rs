//! The files that a solution opens on its author's machine, in place of standard input and output.
//!
//! A path in a string literal is pointed at the temporary folder, in our copy of the source. That works
//! alike in every language and on every system, whatever folder the path led to.

use std::ops::Range;

/// What stands for each kind of path, in the folder. Baekjoon runs programs in the root folder, so some
/// open the first with no slash before it.
pub(super) const STDIN: &str = "dev/stdin";
pub(super) const INPUT: &str = "input.txt";
pub(super) const OUTPUT: &str = "output.txt";

const ENDINGS: [&str; 4] = [STDIN, ".txt", ".in", ".out"];
const QUOTES: [char; 3] = ['"', '\'', '`'];

#[derive(Default)]
pub(super) struct LocalFiles {
    /// The number and the text of each line of code that names one.
    lines: Vec<(usize, String)>,
    /// Whether the source asks which system it is on.
    asks_system: bool,
    /// Whether the solution gets them, as it would not at the judge.
    pub(super) are_given: bool,
}

impl LocalFiles {
    /// Those that a source names, and the source with its paths replaced.
    pub(super) fn redirect(source: &str) -> (Self, String) {
        let asks_system = ["platform", "os.name"].iter().any(|word| source.contains(word));
        let (mut files, mut copy) = (Self { asks_system, ..Self::default() }, String::new());
        for (number, line) in (1..).zip(source.split_inclusive('\n')) {
            let (mut done, mut names_file) = (0, false);
            while let Some(path) = next_path(line, done) {
                let new = replacement(line, path.clone());
                names_file |= !new.ends_with(STDIN);
                copy.extend([&line[done..path.start], &new]);
                done = path.end;
            }
            copy += &line[done..];
            let code = line.trim();
            let is_comment =
                code.starts_with("//") || code.starts_with('#') && !code.starts_with("#define");
            files.lines.extend((names_file && !is_comment).then(|| (number, code.to_owned())));
        }
        (files, copy)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        // The judges run Linux, where a source that asks would choose standard input.
        let is_rejected = self.are_given && (cfg!(target_os = "linux") || !self.asks_system);
        let warning = |(number, code): &(usize, String)| {
            format!(
                "line {number} names a file, but the judge uses standard input and output; take \
                 that out before you submit\n{number} | {code}"
            )
        };
        self.lines.iter().filter(|_| is_rejected).map(warning).collect()
    }
}

/// The inside of the first string literal after the byte `from` that is such a path.
fn next_path(line: &str, from: usize) -> Option<Range<usize>> {
    line[from..].match_indices(QUOTES).find_map(|(at, quote)| {
        let before = &line[from..from + at];
        ENDINGS.iter().any(|ending| before.ends_with(ending)).then_some(())?;
        let start = from + before.rfind(quote)? + 1;
        // Between two literals there is code, such as `System.in`.
        let is_opened = line[..start].matches(quote).count() % 2 == 1;
        is_opened.then_some(start..from + at)
    })
}

/// A path that is joined to a folder, as in `__dirname + "/input.txt"`, stays joined to it.
fn replacement(line: &str, path: Range<usize>) -> String {
    let (before, old, after) =
        (&line[..path.start - 1], &line[path.clone()], &line[path.end + 1..]);
    let name = old.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    let mode = after.trim_start_matches([',', ' ']).strip_prefix(QUOTES);
    let new = if old.ends_with(STDIN) {
        STDIN
    } else if name.contains("out") && !name.contains("in")
        || mode.is_some_and(|mode| mode.starts_with('w'))
    {
        OUTPUT
    } else {
        INPUT
    };
    let (folder, rest) = old.split_at(old.rfind('}').map_or(0, |at| at + 1));
    if folder.is_empty() && !before.trim_end().ends_with('+') {
        new.to_owned()
    } else if rest.starts_with(['/', '\\']) {
        format!("{folder}/{new}")
    } else {
        old.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_path_leads_to_the_folder_and_nothing_else_changes() {
        for (line, expected) in [
            (r#"open(r"C:\Users\나\예제.txt")"#, r#"open(r"input.txt")"#),
            ("linux ? '/dev/stdin' : '../a.in'", "linux ? 'dev/stdin' : 'input.txt'"),
            (r#"read(__dirname + "/../in.txt")"#, r#"read(__dirname + "/input.txt")"#),
            ("read(`${__dirname}/6087/a.txt`)", "read(`${__dirname}/input.txt`)"),
            (
                r#"freopen("a.txt", "r", stdin); freopen("b.txt", "w", stdout);"#,
                r#"freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);"#,
            ),
            (r#"ofstream out("lasers.out");"#, r#"ofstream out("output.txt");"#),
            (r#"open(name + ".txt")"#, r#"open(name + ".txt")"#),
            (r#"f("a", x.in"b")"#, r#"f("a", x.in"b")"#),
        ] {
            assert_eq!(LocalFiles::redirect(line).1, expected);
        }
    }

    #[test]
    fn only_lines_of_code_that_name_a_file_are_warned_of() {
        let source = "# open('a.txt')\nopen('/dev/stdin')\r\n  open('b.txt')\n// \"c.txt\"";
        assert_eq!(LocalFiles::redirect(source).0.lines, [(3, "open('b.txt')".to_owned())]);
    }
}
