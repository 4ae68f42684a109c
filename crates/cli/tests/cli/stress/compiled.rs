//! A compiled solution gets each verdict. Each system has its own way to start, measure and stop it.

use super::*;

/// Runs the body of a C program for 6087 on one board, whose answer is 0.
fn run(body: &str, rest: &[&str]) -> Run {
    let source = format!(
        "#include <stdio.h>\r\n#include <stdlib.h>\r\n\
         int down(volatile int depth) {{ return depth ? down(depth - 1) * depth : 0; }}\r\n\
         int main() {{ {body} }}\r\n"
    );
    stress_on("6087", "내 풀이.c", source, "3 1\r\nC.C\r\n", rest)
}

#[test]
fn it_has_a_deep_stack() {
    if has("cc") {
        assert_says(&run(r#"printf("%d\n", down(1000000));"#, &[]), 0, &["1 board"]);
    }
}

#[test]
fn a_wrong_answer_and_a_crash_are_told_apart() {
    if has("cc") {
        assert_says(&run(r#"puts("7");"#, &[]), 1, &["wrong answer", "your answer:  7\n"]);
        let cause = if cfg!(windows) { "access violation" } else { "SIGSEGV" };
        assert_says(&run("*(volatile int *)8 = 0;", &[]), 1, &["crash on", cause]);
    }
}

#[test]
fn it_is_stopped_at_each_limit() {
    if has("cc") {
        assert_says(&run("for (;;);", &["--time-limit", "0.2"]), 1, &["time limit exceeded"]);
        let fill = "volatile char *all = malloc(200 << 20);
            for (;;) for (int at = 0; at < 200 << 20; at += 4096) all[at] = 1;";
        let run = run(fill, &["--memory-limit", "100M"]);
        assert_says(&run, 1, &["memory limit exceeded"]);
    }
}

/// `commands.rs` tests the same on Unix.
#[cfg(windows)]
#[test]
fn a_process_that_it_started_ends_with_it() {
    if has("cc") {
        let folder = tempfile::tempdir().unwrap();
        let held = folder.path().join("held");
        // The first run starts a second, which holds a file open, and so keeps it from being removed.
        let body = format!(
            r#"if (__argc > 1) {{ fopen({held:?}, "w"); _sleep(100000); }}
            _spawnl(1, __argv[0], "solution", "second", NULL);
            while (_access({held:?}, 0)) _sleep(10);
            puts("0");"#
        );
        assert_says(&run(&body, &[]), 0, &["1 board"]);
        let is_removed = |_| {
            std::thread::sleep(std::time::Duration::from_millis(100));
            fs::remove_file(&held).is_ok()
        };
        assert!((0..100).any(is_removed));
    }
}
