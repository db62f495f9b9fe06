//! `oracle check`: its formats, its exit status and the baseline. tests/terminal.py has what needs a terminal.

use crate::support::{command, oracle, project, write};
use serde_json::{Value, json};
use std::fs;
use std::process::Stdio;
use tempfile::TempDir;

const PROTO: &str = "syntax = 'proto3';\nmessage Item { string name = 1; uint32 price = 2; }\n";
const STRICT: &str = "[tables.items]\nmessage = 'Item'\n";
const LENIENT: &str = "baseline = 'known.txt'\n[tables.items]\nmessage = 'Item'\nlenient = true\n";

fn game(config: &str, file: &str, text: &str) -> TempDir {
    project(&[("oracle.toml", config), ("proto/item.proto", PROTO), (&format!("content/items/{file}"), text)])
}

/// 3,000 of one problem, 1,000 of another and one of a third.
fn flooded() -> TempDir {
    let records =
        (0..3000).map(|n| format!("- {{ id: i{n}, pirce: 1{} }}\n", if n % 3 == 0 { ", name: []" } else { "" }));
    game(STRICT, "all.yaml", &(records.collect::<String>() + "- { id: last, price: -1 }\n"))
}

fn diagnostics(json: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(json).unwrap()["diagnostics"].as_array().unwrap().clone()
}

#[test]
fn sound_content_is_silent_in_every_format() {
    let game = game(STRICT, "axe.yaml", "price: 3\n");
    for (format, expected) in [("text", ""), ("github", ""), ("json", "{\"diagnostics\": []}\n")] {
        let run = oracle(&game, &["check", "--format", format, "--deny", "warnings"]);
        assert_eq!((run.status, run.out.as_str(), run.err.as_str()), (0, expected, ""));
    }
}

#[test]
fn thousands_of_problems_fit_a_screen_and_hide_no_kind() {
    let run = oracle(flooded(), &["check"]);
    assert_eq!(run.status, 1);
    assert!(run.out.lines().count() < 50, "{}", run.out);
    for part in ["2999 more like this", "999 more like this", "error[range]", "did you mean `price`?"] {
        assert!(run.out.contains(part), "{part}\n{}", run.out);
    }
    assert!(run.out.lines().last().unwrap().starts_with("4001 errors"), "{}", run.out);
}

#[test]
fn formats_for_programs_have_every_problem() {
    let game = flooded();
    assert_eq!(diagnostics(&oracle(&game, &["check", "--format", "json"]).out).len(), 4001);
    let run = oracle(&game, &["check", "--format", "github"]);
    assert_eq!((run.status, run.out.lines().filter(|line| line.starts_with("::error file=")).count()), (1, 4001));
}

#[test]
fn json_has_the_place_the_fix_and_related_places() {
    let run = oracle(game(STRICT, "épée longue.md", "---\nname: é\nname: b\n---\n"), &["check", "--format", "json"]);
    let [found] = &diagnostics(&run.out)[..] else { panic!("{}", run.out) };
    let file = "content/items/épée longue.md";
    let fields = ["severity", "code", "file", "line", "column", "help"].map(|key| &found[key]);
    assert_eq!(json!(fields), json!(["error", "duplicate-key", file, 3, 1, "keep one of them"]));
    assert_eq!(json!([found["related"][0]["file"], found["related"][0]["line"]]), json!([file, 2]));
    assert_eq!((run.status, run.err.as_str()), (1, ""));
}

#[test]
fn an_annotation_is_one_line_whatever_the_content_holds() {
    let game = game(STRICT, "100%, é.yaml", "pirce: 1\nprice: \"5%\\n::error::x\"\n");
    write(game.path(), "content/notes.md", "");
    insta::assert_snapshot!(oracle(&game, &["check", "--format", "github"]).out, @r"
    ::error file=content/items/100%25%2C é.yaml,line=1,col=1,title=unknown-field::content/items/100%25, é.yaml:1:1: `Item` has no field `pirce`%0Adid you mean `price`?
    ::error file=content/items/100%25%2C é.yaml,line=2,col=8,title=type::content/items/100%25, é.yaml:2:8: expected a whole number, found `5%25\n::error::x`
    ::warning file=content/notes.md,line=1,col=1,title=unclaimed-file::content/notes.md:1:1: no table reads this file%0Agive its folder a `[tables.NAME]` in oracle.toml, as `oracle infer` does, or add it to a table's `files`; if it is no record, start its name with `_`
    ");
}

#[test]
fn annotations_name_files_from_the_repository() {
    let repository = project(&[
        ("games/my gämé/oracle.toml", "[tables.prefabs]\nfiles = ['../../site/**', 'own/**']\n"),
        ("games/my gämé/own/bat.yaml", "poolSize: x\n"),
        ("site/rat.yaml", "poolSize: x\n"),
    ]);
    let files = |start: &str, folder: &str, workspace: &str| {
        let mut command = command(repository.path().join(start));
        command
            .args(["-C", folder, "check", "--format", "github"])
            .env("GITHUB_WORKSPACE", repository.path().join(workspace));
        let out = String::from_utf8(command.output().unwrap().stdout).unwrap();
        out.lines().map(|line| line.split(['=', ',']).nth(1).unwrap().to_owned()).collect::<Vec<_>>()
    };
    let expected = ["site/rat.yaml", "games/my gämé/own/bat.yaml"];
    assert_eq!(files("site", "../games/my gämé", ""), expected);
    // A workflow may check the repository out below its workspace.
    write(repository.path(), ".git/HEAD", "");
    assert_eq!(files("games/my gämé", ".", ".."), expected);
}

#[test]
fn warnings_fail_only_when_denied() {
    let game = game(&format!("{STRICT}lenient = true\n"), "axe.yaml", "colour: red\n");
    assert_eq!(oracle(&game, &["check"]).status, 0);
    for format in ["text", "json", "github"] {
        let run = oracle(&game, &["check", "--deny", "warnings", "--format", format]);
        assert_eq!(
            (run.status, run.err.as_str()),
            (1, "error: `--deny warnings` is set, and the content has 1 warning\n")
        );
        assert!(run.out.contains("unknown-field"), "{}", run.out);
    }
}

#[test]
fn a_note_is_no_warning() {
    let game = game(&format!("{STRICT}[lints]\nunclaimed-file = 'info'\n"), "../notes.md", "");
    let run = oracle(&game, &["check", "--deny", "warnings", "--format", "github"]);
    assert_eq!((run.status, run.out.split(' ').next()), (0, Some("::notice")));
}

#[test]
fn a_baseline_silences_what_is_there_and_fails_what_is_new() {
    let game = game(LENIENT, "axe.yaml", "colour: red\nweight: 3\n");
    let run = oracle(game.path().join("content/items"), &["check", "--write-baseline"]);
    assert_eq!((run.status, run.out.as_str(), run.err.as_str()), (0, "", "known.txt lists 2 warnings\n"));

    write(game.path(), "content/items/axe.yaml", "# moved\nweight: 3\ncolour: red\n");
    let run = oracle(&game, &["check", "--deny", "warnings"]);
    assert_eq!((run.status, run.out.as_str()), (0, ""));

    write(game.path(), "content/items/axe.yaml", "colour: red\npirce: 3\n");
    let run = oracle(&game, &["check", "--format", "json"]);
    let found: Vec<_> = diagnostics(&run.out).iter().map(|one| json!([one["severity"], one["line"]])).collect();
    assert_eq!((run.status, found), (1, vec![json!(["error", 2])]));

    assert_eq!(oracle(&game, &["check", "--write-baseline"]).status, 0);
    let baseline = fs::read_to_string(game.path().join("known.txt")).unwrap();
    assert!(baseline.contains("pirce") && !baseline.contains("weight"), "{baseline}");
}

#[test]
fn content_with_errors_leaves_the_baseline_alone() {
    let game = game(LENIENT, "axe.yaml", "name: [\n");
    write(game.path(), "known.txt", "# mine\n");
    let run = oracle(&game, &["check", "--write-baseline"]);
    assert_eq!(run.status, 1);
    assert!(run.out.contains("error[syntax]") && run.err.contains("no baseline was written"), "{}{}", run.out, run.err);
    assert_eq!(fs::read_to_string(game.path().join("known.txt")).unwrap(), "# mine\n");
}

#[test]
fn a_wrong_call_exits_with_2() {
    let game = game(STRICT, "axe.yaml", "{}");
    let calls: [&[&str]; 7] = [
        &[],
        &["chekc"],
        &["check", "--format", "xml"],
        &["check", "--deny", "notes"],
        &["check", "--write-baseline"],
        &["check", "--write-baseline", "--deny", "warnings"],
        &["-C", "nowhere", "check"],
    ];
    for call in calls {
        let run = oracle(&game, call);
        assert_eq!((run.status, run.out.as_str(), run.err.is_empty()), (2, "", false), "{call:?}");
    }
}

#[test]
fn a_pipe_gets_colour_only_when_it_is_forced() {
    let game = game(STRICT, "axe.yaml", "pirce: \"\u{1B}[31m\"\n");
    let has_colour = |format: &str, variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        command(&game).args(["check", "--format", format]).envs(variables).output().unwrap().stdout.contains(&0x1B)
    };
    assert!(has_colour("text", &["CLICOLOR_FORCE"]));
    assert!(!has_colour("text", &[]));
    assert!(!has_colour("text", &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(!has_colour("json", &["CLICOLOR_FORCE"]) && !has_colour("github", &["CLICOLOR_FORCE"]));
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_standard_error() {
    let (wrong, sound) = (game(STRICT, "axe.yaml", "pirce: 3\n"), game(STRICT, "axe.yaml", "{}"));
    let calls: [(_, &[&str], _); 7] = [
        (&wrong, &["check"], 1),
        (&wrong, &["check", "--format", "json"], 1),
        (&wrong, &["check", "--format", "github"], 1),
        (&sound, &["check", "--format", "json"], 0),
        (&sound, &["export", "json"], 0),
        (&sound, &["show", "items/axe"], 0),
        (&sound, &["--help"], 0),
    ];
    for (game, call, status) in calls {
        let (_, closed) = std::io::pipe().unwrap();
        let output = command(game).args(call).stdout(closed).stderr(Stdio::piped()).output().unwrap();
        assert_eq!(
            (output.status.code(), String::from_utf8_lossy(&output.stderr)),
            (Some(status), "".into()),
            "{call:?}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_fails() {
    let (game, full) = (game(STRICT, "axe.yaml", "{}"), fs::File::options().write(true).open("/dev/full").unwrap());
    let output = command(&game).args(["check", "--format", "json"]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write the output"));
}

#[test]
fn a_later_versions_baseline_is_not_replaced_and_a_damaged_one_is() {
    for (text, status) in [("# oracle baseline 2\n", 1), ("# oracle baseline 1\n<<<<<<< ours\n", 0)] {
        let game = project(&[("oracle.toml", "baseline = 'known.txt'"), ("known.txt", text)]);
        assert_eq!(oracle(&game, &["check", "--write-baseline"]).status, status);
        assert_eq!(fs::read_to_string(game.path().join("known.txt")).unwrap() == text, status == 1);
    }
}
