//! What is written of a playtest.

use crate::*;

#[test]
fn a_seed_gives_the_same_report_and_replays_on_any_number_of_threads() {
    let scene = room(&[square(5.0, 3.0, 1.0)])
        .locator("Character_Guard_0", [8.0, 0.0, 8.0])
        .locator("Piece_Barrel_0", [0.0; 3]);
    let report = |threads, seed| {
        let mut options = Options::default();
        (options.minutes, options.threads, options.seed) = (8.0, Some(threads), seed);
        playtest(&[stage(&scene, &[])], &options, |_| {})
    };
    let first = report(1, 7);
    assert!(
        !first.findings.is_empty()
            && first == report(2, 7)
            && first == report(5, 7)
            && first.findings != report(2, 8).findings
    );
    assert_eq!(Report::from_json(first.to_json().as_bytes()).unwrap().findings[0].position, first.findings[0].position);
}

#[test]
fn every_level_is_played_and_its_replays_start_on_it() {
    let other = room(&[square(0.0, 0.0, 2.0)]).gltf();
    let first = stage(&room(&[]), &[("levels/b.gltf", &other), ("game.xml", "<game><level>a</level></game>")]);
    let (mut options, mut shares) = (Options::default(), Vec::new());
    options.minutes = 3.0;
    let report =
        playtest(&[first.clone(), PreparedLevel::new(first.level().load_other("b").unwrap())], &options, |share| {
            shares.push(share)
        });
    assert!(report.findings.len() == 1 && report.findings[0].level == "b", "{:#?}", brief(&report));
    assert!(shares.len() > 5 && shares.is_sorted() && shares.last() == Some(&1.0));
    assert_reproduces(&first, &report.findings[0]);
}
