//! `golfcheck clock build`, and the clock that it makes.

use std::process::Command;

use crate::support::{Folder, Ran, checkout};

const COMMITTED: &str = "solutions/life-clock/golfcheck.rle";

test!(the_committed_clock_is_what_the_builder_makes, slow);
fn the_committed_clock_is_what_the_builder_makes() {
    let folder = Folder::new();
    folder.write("clock.rle", "mine");
    folder.run("clock build --output clock.rle").exits(2).complains("--force");
    assert_eq!(folder.read("clock.rle"), "mine");
    folder.run("clock build --output clock.rle --force").exits(0);
    let committed = std::fs::read_to_string(checkout(COMMITTED)).unwrap();
    assert!(
        committed.lines().eq(folder.read("clock.rle").lines()),
        "run `golfcheck clock build --force --output {COMMITTED}`"
    );
}

test!(generation_0_shows_the_start_time, slow);
fn generation_0_shows_the_start_time() {
    let folder = Folder::new();
    folder.run("clock build --output clock.mc --start 21:00").exits(0);
    folder.run("clock read clock.mc --generation 0 --time-limit 600").exits(0).prints("9:00");
}

test!(a_time_that_does_not_exist_is_refused);
fn a_time_that_does_not_exist_is_refused() {
    let ran = Folder::new().run("clock build --output clock.rle --start 24:00");
    ran.exits(2).complains("from 00:00 to 23:59");
}

test!(a_search_for_routes_is_refused_before_it_starts_if_it_would_be_wasted);
fn a_search_for_routes_is_refused_before_it_starts_if_it_would_be_wasted() {
    let folder = Folder::new();
    folder.write("layout.rs", "mine");
    folder.run("clock route --output layout.rs").exits(2).complains("--force");
    folder.run("clock route --output layout.rs --force --tries 0").exits(2).complains("--tries");
    assert_eq!(folder.read("layout.rs"), "mine");
}

test!(bgolly_finds_the_period_to_be_a_day, slow, needs = ["bgolly"]);
fn bgolly_finds_the_period_to_be_a_day() {
    const DAY: u64 = 1440 * 4508;
    let folder = Folder::new();
    let after = |generations: u64| {
        let mut bgolly = Command::new("bgolly");
        bgolly.args(["-a", "HashLife", "-q", "-q", "-m", &generations.to_string(), "-o"]);
        Ran::of(bgolly.arg(folder.path().join("after.rle")).arg(checkout(COMMITTED)), "").exits(0);
        folder.read("after.rle")
    };
    let start = after(0);
    assert!(after(DAY) == start, "it differs after a day");
    // Any shorter period would divide one of these.
    for prime in [2, 3, 5, 7, 23] {
        assert!(after(DAY / prime) != start, "it repeats {prime} times a day");
    }
}
