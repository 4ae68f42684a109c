//! Java and Kotlin.

use super::tool::Tool;
use super::{BuildFolder, Launches};
use crate::{Error, Runtime};

/// A judge's deep stack, and no files outside the folder.
const JAVA: [&str; 9] = [
    "java",
    "-XX:-UsePerfData",
    "-XX:+UseSerialGC",
    "-Xss512m",
    "-Dfile.encoding=UTF-8",
    "-DONLINE_JUDGE=1",
    "-DBOJ=1",
    "-cp",
    ".",
];

const JAVAC: [&str; 6] =
    ["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-d"];

const HARNESS: &str = "PuzzleStressHarness.java";

/// What LeetCode imports for a solution.
const JAVA_IMPORTS: &str = "import java.io.*; import java.math.*; import java.text.*; import java.util.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.util.function.*; \
    import java.util.regex.*; import java.util.stream.*; import javafx.util.*; ";
const KOTLIN_IMPORTS: &str = "import java.util.*; import kotlin.math.*; ";

/// Stands for `System.exit(` in a second copy of a program, so that the warm harness outlives it.
const HARNESS_EXIT: &str =
    r#"((java.util.function.IntConsumer) System.getProperties().get("puzzle.exit")).accept("#;

pub(super) fn java(build_folder: &mut BuildFolder<'_>, source: &str) -> Result<Launches, Error> {
    let (method, usual) =
        build_folder.call.as_ref().map_or(("main", "Main"), |call| (call.name, "Solution"));
    let outline = Outline::of(source, method);
    // The compiler insists that a file is named after its public class.
    let file = format!("{}.java", outline.public.unwrap_or(usual));
    let mut files = vec![".", &file, HARNESS];
    if build_folder.is_leetcode() {
        build_folder.write("javafx/util/Pair.java", include_str!("../harness/Pair.java"))?;
        files.push("javafx/util/Pair.java");
    }
    build_folder.write(&file, &with_imports(build_folder, JAVA_IMPORTS, source))?;
    build_folder.write(HARNESS, include_str!("../harness/Harness.java"))?;
    let javac = Tool::named(build_folder, "javac")?;
    javac.compile(build_folder, &[&JAVAC[..], &files].concat())?;
    if build_folder.call.is_none() && source.contains("System.exit(") {
        build_folder.write(&file, &source.replace("System.exit(", HARNESS_EXIT))?;
        std::fs::create_dir(build_folder.folder.join("warm"))?;
        // If that does not compile, the harness runs the program as it is.
        if let Err(Error::Interrupted) =
            javac.compile(build_folder, &[&JAVAC[..], &["warm", &file]].concat())
        {
            return Err(Error::Interrupted);
        }
    }

    let owner = outline.owners.iter().find(|&&class| class == usual).or(outline.owners.first());
    let class = match (owner, &build_folder.call) {
        (Some(class), _) => format!("{}{class}", outline.package),
        (None, Some(call)) => return Err(call.missing()),
        (None, None) => return Err(Error::Unusable("no class has a method `main`".to_owned())),
    };
    if class != usual {
        build_folder.warnings.push(format!(
            "the judge runs the class `{usual}`, in no package, but this one is `{class}`; change \
             that before you submit"
        ));
    }
    Ok(launches(build_folder, &class, &[&class]))
}

pub(super) fn kotlin(build_folder: &mut BuildFolder<'_>, source: &str) -> Result<Launches, Error> {
    const KOTLINC: &str = if cfg!(windows) { "kotlinc.bat" } else { "kotlinc" };

    build_folder.write("Main.kt", &with_imports(build_folder, KOTLIN_IMPORTS, source))?;
    build_folder.write(HARNESS, include_str!("../harness/Harness.java"))?;
    Tool::named(build_folder, KOTLINC)?
        .compile(build_folder, &["-nowarn", "-include-runtime", "-d", "solution.jar", "Main.kt"])?;
    Tool::named(build_folder, "javac")?
        .compile(build_folder, &[&JAVAC[..], &[".", HARNESS]].concat())?;
    let class = if build_folder.call.is_some() { "Solution" } else { "MainKt" };
    let class = package(source).map_or(class.to_owned(), |package| format!("{package}.{class}"));
    Ok(launches(build_folder, &class, &["-jar", "solution.jar"]))
}

/// The harness runs `class`. A fresh program is started by the words `alone`.
fn launches(build_folder: &BuildFolder<'_>, class: &str, alone: &[&str]) -> Launches {
    let heap = format!("-Xmx{}m", build_folder.most_memory >> 20);
    // Baekjoon starts with a large heap, so garbage is collected late and counts as memory in use.
    let first_heap = if build_folder.site == "boj" { "-Xms1024m" } else { "-Xms64m" };
    let java = [&JAVA[..], &[first_heap, &heap]].concat();
    let harness = [&java[..], &["PuzzleStressHarness", class]].concat();
    build_folder.launches(Runtime::Jvm, &harness, &[&java[..], alone].concat())
}

fn package(source: &str) -> Option<&str> {
    let name = source.lines().find_map(|line| line.strip_prefix("package "))?;
    name.split([';', '/']).next().map(str::trim)
}

/// They go on the first line, so that every line keeps its number.
fn with_imports(build_folder: &BuildFolder<'_>, imports: &str, source: &str) -> String {
    let is_wanted = build_folder.is_leetcode() && package(source).is_none();
    [if is_wanted { imports } else { "" }, source].concat()
}

/// The names that it takes to compile and start a file.
#[derive(Debug, Default, PartialEq)]
struct Outline<'a> {
    /// With its closing dot, or empty.
    package: String,
    public: Option<&'a str>,
    /// The top-level classes that have the method that is wanted.
    owners: Vec<&'a str>,
}

impl<'a> Outline<'a> {
    fn of(source: &'a str, method: &str) -> Self {
        let tokens = tokens(source);
        let mut outline = Self::default();
        let (mut depth, mut is_public, mut class) = (0, false, "");
        for (at, pair) in tokens.windows(2).enumerate() {
            match (depth, pair[0], pair[1]) {
                (_, "{", _) => depth += 1,
                (_, "}", _) => depth -= 1,
                (0, "package", _) => {
                    let name = tokens[at + 1..].iter().take_while(|&&token| token != ";");
                    outline.package = name.copied().chain(["."]).collect();
                }
                (0, "public", _) => is_public = true,
                (0, "class" | "enum" | "interface" | "record", name) => {
                    class = name;
                    if std::mem::take(&mut is_public) && name.starts_with(is_in_word) {
                        outline.public = Some(name);
                    }
                }
                (1, name, "(") if name == method => outline.owners.push(class),
                _ => {}
            }
        }
        outline
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// The words and punctuation of a file, without its comments and literals.
fn tokens(mut rest: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];

    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| rest.starts_with(open)) {
            let mut inside = rest[open.len()..].chars();
            while !inside.as_str().is_empty() && !inside.as_str().starts_with(close) {
                if inside.next() == Some('\\') && open == close {
                    inside.next();
                }
            }
            rest = inside.as_str().strip_prefix(close).unwrap_or_default();
            continue;
        }
        let length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
        tokens.extend((!first.is_whitespace()).then_some(&rest[..length]));
        rest = &rest[length..];
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_literals_and_inner_classes_do_not_mislead_the_outline() {
        let source = r#"
            // public class Old { \
            package boj.gold;
            class Point { char brace = '{', quote = '\''; String text = "\"main(}"; }
            /* } */ public final class 구슬 {
                public static class Inner { void main() {} }
                public static void main(String[] args) {}
            }"#;
        let expected =
            Outline {
                package: "boj.gold.".to_owned(), public: Some("구슬"), owners: vec!["구슬"]
            };
        assert_eq!(Outline::of(source, "main"), expected);
    }
}
