//! Contests of several challenges and authors.

use serde_json::json;

use crate::entries::{add_greeting, contest, greeting_contest, names};
use crate::support::Folder;

/// A right answer of this many bytes.
fn of_size(bytes: usize) -> String {
    format!("{:bytes$}", "echo hi")
}

test!(authors_count_once_and_earn_points_by_the_best, needs = ["bash", "perl"]);
fn authors_count_once_and_earn_points_by_the_best() {
    let folder = greeting_contest("");
    add_greeting(&folder, "ho", "");
    folder
        .write("solutions/hi/ann/a.sh", of_size(10))
        .write("solutions/hi/ann/b.sh", of_size(12))
        .write("solutions/hi/ann/c.pl", "print 'hi' ;;;")
        .write("solutions/hi/misc/d.sh", of_size(30))
        .write("solutions/hi/misc/d.sh.toml", "author = 'bob'")
        .write("solutions/ho/nobody.sh", of_size(8))
        .write("solutions/ho/bob/a.sh", of_size(10))
        .write("solutions/ho/cy/wrong.sh", "echo ho");
    let all = folder.run("score --json").exits(0).json();
    let board = &all["challenges"][0];
    assert_eq!(names(&board["overall"]), ["ann/a.sh", "misc/d.sh"]);
    assert_eq!(board["overall"][1]["rank"], 2);
    assert_eq!(names(&board["by_language"]["Perl"]), ["ann/c.pl"]);
    assert_eq!(names(&board["left_out"]), ["ann/b.sh"]);
    let standings = json!([
        { "rank": 1, "author": "bob", "solved": 2, "total": 40, "points": 1133.333 },
        { "rank": 2, "author": "ann", "solved": 1, "total": 10, "points": 1000.0 },
    ]);
    assert_eq!(all["standings"], standings);
    folder.run("score").prints("1  bob          2     40  1,133.3");
    folder.run("report -o r.html").exits(0);
    assert!(folder.read("r.html").contains(">1,133.3<"));
}

test!(tied_authors_share_a_rank_and_are_listed_by_name, needs = ["bash"]);
fn tied_authors_share_a_rank_and_are_listed_by_name() {
    let folder = greeting_contest("");
    for (author, size) in [("ann", 12), ("eve", 10), ("cy", 10), ("dan", 10), ("bob", 10)] {
        folder.write(&format!("solutions/hi/{author}/a.sh"), of_size(size));
    }
    let all = folder.run("score --json").exits(0).json();
    let standings = all["standings"].as_array().unwrap().iter();
    let places: Vec<_> = standings.map(|it| json!([it["rank"], it["author"]])).collect();
    assert_eq!(json!(places), json!([[1, "bob"], [1, "cy"], [1, "dan"], [1, "eve"], [5, "ann"]]));
}

test!(the_report_has_the_readme_and_no_unused_challenge);
fn the_report_has_the_readme_and_no_unused_challenge() {
    let folder = greeting_contest("");
    folder.write("cases/hi/README.md", "\u{feff}Print **hi**.\r\n\r\n<script>alert(1)</script>");
    folder.run("init .").exits(0);
    folder.run("report -o r.html").exits(0);
    let page = folder.read("r.html");
    assert!(page.contains("<p>Print <strong>hi</strong>.</p>") && !page.contains("<script"));
    assert!(page.contains("<h2>hi</h2>") && !page.contains("<h2>fire-escape</h2>"));
}

test!(a_challenge_of_ones_own_may_take_a_built_in_name, needs = ["bash"]);
fn a_challenge_of_ones_own_may_take_a_built_in_name() {
    let folder = Folder::new();
    add_greeting(&folder, "life-clock", "");
    folder.write("cases/tic-tac-toe/a.in", "").write("cases/tic-tac-toe/a.out", "hi");
    for challenge in ["life-clock", "tic-tac-toe"] {
        folder.write("a.sh", "echo hi").run(&format!("check {challenge} a.sh")).exits(0);
    }
}

test!(added_cases_and_settings_leave_a_challenge_built_in);
fn added_cases_and_settings_leave_a_challenge_built_in() {
    let folder = contest();
    folder.write("cases/fire-escape/survive/alone.in", "O");
    folder.write("cases/tic-tac-toe/mine.cases", "XO/-- win # X -> a column");
    folder.run("test").exits(0).prints("2 passed");
    folder.run_with_input("solve fire-escape", "O").exits(0).prints("survive");
}
