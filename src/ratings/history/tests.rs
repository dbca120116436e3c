use super::rate_row::RateRow;
use super::*;
use crate::statistics::Counts;
use crate::support::rng::Rng;
use crate::support::text::Source;
use crate::tournament::report::rates::FIGURE_COLUMNS;
use crate::tournament::results::RunFacts;

/// How `mine` is expected to do in 1,000 games.
#[derive(Clone, Copy)]
struct Form {
    wins: usize,
    draws: usize,
    /// Whether the two games of a pair always have one result.
    has_tied_pairs: bool,
}

const fn winning(wins: usize) -> Form {
    Form { wins, draws: 0, has_tied_pairs: false }
}

fn night(form: Form, rng: &mut Rng) -> Run {
    let mut game = || {
        let luck = rng.below(1_000);
        usize::from(luck < form.wins) + usize::from(luck < form.wins + form.draws)
    };
    let mut games = [0; 3];
    let mut encounters = [0; 5];
    for _ in 0..500 {
        let first = game();
        let second = if form.has_tied_pairs { first } else { game() };
        games[first] += 1;
        games[second] += 1;
        encounters[first + second] += 1;
    }
    let [losses, _, wins] = games;
    let row = RateRow {
        game: "chess".into(),
        setup: String::new(),
        player: "mine".into(),
        opponent: "random".into(),
        games: 1_000,
        wins,
        losses,
        figures: vec![None; FIGURE_COLUMNS.len()],
        independent_games: 0.0,
    };
    let rows = vec![row.weighed(Counts::of(&encounters).as_ref())];
    Run { name: String::new(), facts: RunFacts::default(), rows }
}

fn season(seed: u64, forms: impl IntoIterator<Item = Form>) -> Vec<Run> {
    let mut rng = Rng::new(seed);
    forms.into_iter().map(|form| night(form, &mut rng)).collect()
}

fn verdict(runs: &[Run]) -> Verdict {
    let max_drop: MaxDrop = "5%".parse().unwrap();
    History::new(runs.to_vec(), Some(&max_drop)).unwrap().verdict()
}

#[test]
fn level_seasons_seldom_raise_an_alarm() {
    let with_draws = Form { wins: 300, draws: 400, has_tied_pairs: false };
    let tied = Form { has_tied_pairs: true, ..with_draws };
    for (case, form) in [winning(600), winning(998), with_draws, tied].into_iter().enumerate() {
        let has_alarm = |&seed: &u64| {
            let history = History::new(season(seed, [form; 30]), None).unwrap();
            history.series().iter().any(|series| series.drops() > 0)
        };
        let alarms = (0..200).filter(has_alarm).count();
        assert!(alarms <= 10, "{alarms} of 200 seasons in case {case}");
    }
}

#[test]
fn a_fall_from_60_to_50_percent_is_caught_after_one_night_or_many() {
    for nights in [1, 29] {
        let forms = || std::iter::repeat_n(winning(600), nights).chain([winning(500)]);
        let is_caught = |&seed: &u64| verdict(&season(seed, forms())) == Verdict::Failed;
        let caught = (0..400).filter(is_caught).count();
        assert!(caught >= 380, "{caught} of 400 after {nights} nights");
    }
}

#[test]
fn draws_that_become_losses_are_a_drop() {
    let drawing = |draws| Form { wins: 0, draws, has_tied_pairs: false };
    assert_eq!(verdict(&season(0, [drawing(1_000), drawing(50)])), Verdict::Failed);
    assert_eq!(verdict(&season(0, [drawing(50), drawing(1_000)])), Verdict::Passed);
}

#[test]
fn a_rise_is_no_drop_and_a_drop_stays_one() {
    let marks = |wins: &[usize]| {
        let runs = season(0, wins.iter().copied().map(winning));
        let history = History::new(runs, None).unwrap();
        let [series] = history.series() else { panic!("one side is followed") };
        Vec::from_iter(series.points().iter().map(SeriesPoint::is_drop))
    };
    assert_eq!(marks(&[500, 800]), [false, false]);
    assert_eq!(marks(&[800, 500, 500, 500]), [false, true, true, true]);
}

#[test]
fn games_that_only_repeat_others_are_no_evidence() {
    // An older table has no `effective_games`.
    for column in ["effective_games", "distinct"] {
        let run = |wins: u64| {
            let table = format!(
                "game,setup,player,opponent,games,wins,losses,{column}\nchess,,a,b,1000,{wins},0,4"
            );
            let facts = RunFacts::default();
            let rows = rate_row::read(&Source::new("win_rates.csv", table), &facts).unwrap();
            Run { name: String::new(), facts, rows }
        };
        assert_eq!(verdict(&[run(750), run(250)]), Verdict::Passed, "{column}");
    }
}

#[test]
fn a_gate_that_could_not_fail_is_refused_and_so_is_a_history_of_nothing() {
    for rate in [5.0, -0.1, f64::NAN] {
        let error = HistorySpec::new(["results/sample"]).max_drop(rate).run().unwrap_err();
        assert!(error.cause().contains("--max-drop"), "{error}");
    }
    assert!(HistorySpec::new([""; 0]).max_drop(0.05).run().is_err());
}
