//! Makes a puzzle crate from `template/`, and links it into the bundle.

use std::fs;
use std::path::Path;
use std::process::Command;

use xtask::Done;

const RULES: &str = include_str!("../template/src/lib.rs");

/// In these, `new-puzzle`, `new_puzzle` and `NewPuzzle` stand for the name.
const TEMPLATE: [(&str, &str); 4] = [
    ("Cargo.toml", include_str!("../template/Cargo.toml.in")),
    ("src/lib.rs", RULES),
    ("specs/example.yaml", include_str!("../template/specs/example.yaml")),
    ("tests/rules.rs", include_str!("../template/tests/rules.rs")),
];

pub(crate) fn create(root: &Path, name: &str) -> Done {
    let is_word = |word: &str| {
        !word.is_empty()
            && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    if !(name.split('-').all(is_word)
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.len() <= 40)
    {
        let rule = "up to 40 lower-case letters, digits and single hyphens, starting with a letter, as in `knight-walk`";
        return Err(format!("{name:?} cannot be a puzzle's name: write {rule}").into());
    }
    if let Some(owner) = ["puzzles", "crates", "examples"]
        .iter()
        .find(|folder| root.join(folder).join(name).exists())
    {
        return Err(format!("the name `{name}` is taken by {owner}/{name}").into());
    }

    // Everything that can be refused is settled before anything is written.
    let snake = name.replace('-', "_");
    let (manifest, bundle) =
        (root.join("crates/all/Cargo.toml"), root.join("crates/all/src/lib.rs"));
    let version = env!("CARGO_PKG_VERSION");
    let dependency =
        format!("puzzle-{name} = {{ path = \"../../puzzles/{name}\", version = \"{version}\" }}");
    let new_manifest =
        insert_sorted(&fs::read_to_string(&manifest)?, &dependency, "../../puzzles/")?;
    let new_bundle = insert_sorted(
        &fs::read_to_string(&bundle)?,
        &format!("use puzzle_{snake} as _;"),
        "use puzzle_",
    )?;

    let folder = root.join("puzzles").join(name);
    for (file, text) in TEMPLATE {
        let path = folder.join(file);
        fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        fs::write(
            path,
            text.replace("new-puzzle", name)
                .replace("new_puzzle", &snake)
                .replace("NewPuzzle", &type_name(name)),
        )?;
    }
    fs::write(manifest, new_manifest)?;
    fs::write(&bundle, new_bundle)?;
    // A long name moves line breaks. Without rustfmt, the crate still works.
    let sources = [folder.join("src/lib.rs"), folder.join("tests/rules.rs"), bundle];
    let _ = Command::new("rustfmt").args(["--edition", "2024"]).args(sources).output();
    Ok(())
}

/// The name in camel case, kept clear of the types that the template uses.
fn type_name(name: &str) -> String {
    let camel: String = name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    let is_used =
        RULES.split(|c: char| !c.is_alphanumeric()).any(|word| word == camel) || camel == "Options";
    if is_used { camel + "Rules" } else { camel }
}

/// `text`, with `line` in its place among the lines that hold `mark`.
fn insert_sorted(text: &str, line: &str, mark: &str) -> Result<String, String> {
    let mut lines: Vec<&str> = text.lines().collect();
    let is_listed = |other: &&str| other.contains(mark) && !other.starts_with("//");
    let first = lines
        .iter()
        .position(is_listed)
        .ok_or(format!("crates/all has no line with `{mark}` to follow"))?;
    let earlier =
        lines[first..].iter().take_while(|other| is_listed(other) && **other < line).count();
    if lines.get(first + earlier) != Some(&line) {
        lines.insert(first + earlier, line);
    }
    Ok(lines.join("\n") + "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn workspace() -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        for folder in ["crates/all/src", "crates/core", "puzzles/laser"] {
            fs::create_dir_all(root.path().join(folder)).unwrap();
        }
        for file in ["crates/all/Cargo.toml", "crates/all/src/lib.rs"] {
            fs::copy(
                Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(file),
                root.path().join(file),
            )
            .unwrap();
        }
        root
    }

    #[test]
    fn a_new_puzzle_is_named_throughout_and_linked() {
        let root = workspace();
        create(root.path(), "zig-zag-2").unwrap();
        let read = |file| fs::read_to_string(root.path().join(file)).unwrap();
        assert!(read("puzzles/zig-zag-2/src/lib.rs").contains("impl Puzzle for ZigZag2 {"));
        assert!(read("puzzles/zig-zag-2/specs/example.yaml").contains("puzzle: zig-zag-2\n"));
        assert!(read("crates/all/src/lib.rs").contains("\nuse puzzle_zig_zag_2 as _;\n"));
        assert!(
            read("crates/all/Cargo.toml")
                .contains("\npuzzle-zig-zag-2 = { path = \"../../puzzles/zig-zag-2\"")
        );
    }

    #[test]
    fn a_taken_or_malformed_name_changes_nothing() {
        let root = workspace();
        let bundle = || fs::read_to_string(root.path().join("crates/all/src/lib.rs")).unwrap();
        let before = bundle();
        for name in
            ["laser", "core", "", "Knight", "a_b", "a--b", "a-", "9lives", "../up", "a b", "é"]
        {
            assert!(create(root.path(), name).is_err(), "{name}");
        }
        assert_eq!(fs::read_dir(root.path().join("puzzles")).unwrap().count(), 1);
        assert_eq!(bundle(), before);
    }

    #[test]
    fn a_name_never_shadows_a_type_of_the_template() {
        assert_eq!(["floor", "self", "maze"].map(type_name), ["FloorRules", "SelfRules", "Maze"]);
    }
}
