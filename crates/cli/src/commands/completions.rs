//! `completions`: a shell's completions, or the man page, from the commands' own definitions.

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;
use puzzle_core::Plugin;

use crate::status::{Failure, Status};
use crate::{args, program};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle completions bash > ~/.local/share/bash-completion/completions/puzzle
  puzzle completions fish > ~/.config/fish/completions/puzzle.fish
  puzzle completions man > ~/.local/share/man/man1/puzzle.1")]
pub(crate) struct Args {
    /// The shell, or `man` for the man page
    #[arg(value_parser = ["bash", "elvish", "fish", "powershell", "zsh", "man"])]
    shell: String,
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let text = match args.shell.parse() {
        Ok(shell) => script(shell),
        Err(_) => man_page()?,
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(Status::Answered)
}

/// Whether an argument can be a puzzle's name.
fn takes_name(arg: &Arg) -> bool {
    let is_named = |name: &clap::builder::Str| name.contains("NAME");
    arg.is_positional() && arg.get_value_names().is_some_and(|names| names.iter().any(is_named))
}

/// Whether an argument can be a puzzle's name or a file, which the generator has no way to say.
fn takes_either(arg: &Arg) -> bool {
    takes_name(arg) && arg.get_value_hint() == ValueHint::FilePath
}

fn script(shell: Shell) -> String {
    let (puzzles, own) = (Plugin::all().iter().copied(), program::name());
    let problems = puzzles.clone().flat_map(Plugin::problems);
    let names: Vec<&str> = puzzles.chain(problems).map(Plugin::name).collect();
    let takers = |takes: fn(&Arg) -> bool| {
        let program = args::definition();
        let takers = program.get_subcommands().filter(|command| command.get_arguments().any(takes));
        takers.map(Command::get_name).collect::<Vec<_>>().join(" ")
    };
    let offer = |arg: Arg| {
        let is_name = takes_name(&arg) && !takes_either(&arg);
        if is_name { arg.value_parser(PossibleValuesParser::new(&names)) } else { arg }
    };
    let mut command = args::definition().mut_subcommands(|command| command.mut_args(offer));
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(shell, &mut command, own, &mut script);
    let (script, names) = (String::from_utf8_lossy(&script), names.join(" "));

    match shell {
        Shell::Bash => {
            let takers = takers(takes_either);
            let function = script.split("()").next().unwrap_or_default();
            script.replace(&format!("-F {function} "), &format!("-F {function}_or_file "))
                + &format!(
                    r#"
{function}_or_file() {{
    {function} "$@"
    if [[ $COMP_CWORD == 2 && $2 != -* && " {takers} " == *" $3 "* ]]; then
        local IFS=$'\n'
        compopt -o filenames 2>/dev/null
        COMPREPLY=($(IFS=' ' compgen -W "{names}" -- "$2"; compgen -f -- "$2"))
    fi
}}
"#
                )
        }
        Shell::Zsh => {
            // The space keeps zsh from passing options that `_alternative` does not take.
            let either = format!(r#": _alternative "names:puzzle:({names})" "files:file:_files"'"#);
            let widen = |line: &str| match line.starts_with("'*::words") {
                true => line.replace(":_files'", &either),
                false => line.to_owned(),
            };
            script.split_inclusive('\n').map(widen).collect()
        }
        Shell::Fish => format!(
            "{script}complete -c {own} -n \"__fish_seen_subcommand_from {}; \
             and not __fish_seen_subcommand_from {names}\" -a \"{names}\"\n",
            takers(takes_name)
        ),
        _ => script.into_owned(),
    }
}

/// One page, with a section for each command.
fn man_page() -> io::Result<String> {
    let mut command = args::definition().disable_help_subcommand(true);
    command.build();
    let mut page = section(&command, |man, out| {
        man.render_title(out)?;
        man.render_name_section(out)?;
        man.render_synopsis_section(out)?;
        man.render_options_section(out)
    })?;
    page += &verbatim(&command);
    for command in command.get_subcommands() {
        let parts = section(command, |man, out| {
            man.render_description_section(out)?;
            man.render_synopsis_section(out)?;
            man.render_options_section(out)
        })?;
        let parts = parts.replace(".SH DESCRIPTION\n", "").replace("\n.SH ", "\n.SS ");
        let heading = command.get_bin_name().unwrap_or_default().to_uppercase();
        page += &format!(".SH \"{heading}\"\n{parts}{}", verbatim(command));
    }
    Ok(page)
}

fn section(
    command: &Command,
    render: impl Fn(&Man, &mut Vec<u8>) -> io::Result<()>,
) -> io::Result<String> {
    let mut roff: Vec<u8> = Vec::new();
    render(&Man::new(command.clone()), &mut roff)?;
    Ok(String::from_utf8_lossy(&roff).into_owned())
}

/// A command's examples, with their lines kept as they are.
fn verbatim(command: &Command) -> String {
    let Some(help) = command.get_after_help() else {
        return String::new();
    };
    let text = clap_mangen::roff::Roff::new().text([help.to_string().into()]).to_roff();
    format!(".PP\n.nf\n{text}.fi\n")
}
