//! `places.csv`: where each player has finished, at tables of three or more.

use crate::report::cells::quoted_cell;
use crate::report::figures::RATE_DECIMALS;
use crate::report::numbers::fixed;
use crate::tournament::results::Standing;

pub(super) fn csv(ranking: &[Standing], seats: usize) -> String {
    let mut text = String::from("player,games,mean_place,forfeits");
    for place in 1..=seats {
        text += &format!(",place_{place}");
    }
    for standing in ranking {
        let Standing { player, games, forfeits, places, .. } = standing;
        let mean_place = fixed(standing.mean_place().unwrap_or_default(), RATE_DECIMALS);
        text += &format!("\n{},{games},{mean_place},{forfeits}", quoted_cell(player));
        for count in places {
            text += &format!(",{count}");
        }
    }
    text + "\n"
}
