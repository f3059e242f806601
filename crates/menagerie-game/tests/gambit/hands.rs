//! Scoring.

use menagerie_game::Dice;
use menagerie_game::gambit::*;

use crate::table::*;

fn score(faces: &[u8]) -> Score {
    Scoring::default().score(&lying(faces))
}

fn every_roll() -> impl Iterator<Item = Score> {
    (0..7776).map(|roll: u32| score(&[0, 1, 2, 3, 4].map(|place| (roll / 6u32.pow(place) % 6 + 1) as u8)))
}

#[test]
fn all_7776_rolls_have_the_known_counts() {
    let mut counts = [0; 8];
    every_roll().for_each(|score| counts[score.hand as usize] += 1);
    assert_eq!(counts, [480, 3600, 1800, 1200, 240, 300, 150, 6]);
}

#[test]
fn damage_rises_with_rank_and_with_pips() {
    let all: Vec<Score> = every_roll().collect();
    let of = |hand| all.iter().filter(move |score| score.hand == hand);
    let means =
        Hand::ALL.map(|hand| of(hand).map(|score| f64::from(score.damage)).sum::<f64>() / of(hand).count() as f64);
    assert!(means.is_sorted() && means[7] > 10.0 * means[0], "{means:?}");
    for hand in Hand::ALL {
        let mut pairs: Vec<_> = of(hand).map(|score| (score.pips, score.damage)).collect();
        pairs.sort();
        let (_, least) = pairs[0];
        let (_, most) = pairs[pairs.len() - 1];
        // Five different faces that are no straight always have a 6.
        let rises = least < most;
        assert!(pairs.is_sorted_by_key(|&(_, damage)| damage) && rises == (hand != Hand::HighDie), "{hand:?}");
    }
}

#[test]
fn only_the_scoring_dice_count_and_of_six_the_best_five() {
    let parts = |faces| (score(faces).hand, score(faces).dice, score(faces).pips);
    assert_eq!(parts(&[3, 6, 3, 1, 5]), (Hand::Pair, 0b101, 6));
    assert_eq!(parts(&[1, 2, 3, 4, 6]), (Hand::HighDie, 0b10000, 6));
    assert_eq!(parts(&[1, 2, 3, 4, 5, 6]), (Hand::Straight, 0b111110, 20));
    assert_eq!(score(&[2, 2, 2, 5, 5, 5]).pips, 19);
    assert_eq!(parts(&[4, 4, 6, 6]), (Hand::TwoPair, 0b1111, 20));
}

#[test]
fn different_elements_add_a_combo_and_rewards_add_damage() {
    let with = |elements: &[Element]| {
        let mut tray = lying(&[6, 6, 6, 2, 1]);
        tray.dice.iter_mut().rev().zip(elements).for_each(|(die, &element)| die.element = Some(element));
        Scoring::default().score(&tray)
    };
    let plain = with(&[]);
    let same = with(&[Element::Ice; 2]);
    assert!(same.combo == 0 && same.damage > plain.damage);
    let mixed = [2, 3, 4].map(|count| with(&Element::ALL[..count]));
    assert!(
        mixed[0].damage == same.damage + mixed[0].combo
            && mixed[0].combo > 0
            && mixed.is_sorted_by_key(|score| score.combo)
    );

    let damage = |might, levels| Scoring { might, levels }.score(&lying(&[6, 6, 6, 2, 1])).damage;
    assert!(damage(100, [0; 8]).abs_diff(2 * plain.damage) <= 1);
    assert!(damage(0, [0, 0, 0, 1, 0, 0, 0, 0]) > plain.damage && damage(0, [1, 1, 1, 0, 1, 1, 1, 1]) == plain.damage);
}

#[test]
fn elements_come_at_the_heros_chance() {
    assert_eq!(RULES.content.hero.chance, 3);
    for chance in [3, MOST_CHANCE] {
        let mut tray = Tray::new(Vec::new(), chance);
        let dice = &mut Dice::new(1);
        let mut count = 0;
        for _ in 0..4000 {
            tray.roll(dice);
            count += tray.dice.iter().filter(|die| die.element.is_some()).count();
        }
        assert!((count as f64 / 200.0 - f64::from(chance)).abs() < 0.7, "{count}");
    }
}

#[test]
fn the_hand_that_deals_most_is_scored() {
    let mut mastered = Scoring::default();
    mastered.levels[Hand::ThreeOfAKind as usize] = 2;
    let scores = [[6, 6, 6, 1, 1], [6, 6, 6, 1, 2]].map(|faces| mastered.score(&lying(&faces)));
    assert_eq!(scores.map(|score| (score.hand, score.damage)), [(Hand::ThreeOfAKind, 24); 2]);
}

#[test]
fn no_die_lowers_the_damage_of_the_others() {
    for hand in Hand::ALL {
        let mut mastered = Scoring::default();
        mastered.levels[hand as usize] = 4;
        for roll in 0..7776u32 {
            let faces = [0, 1, 2, 3, 4].map(|place| (roll / 6u32.pow(place) % 6 + 1) as u8);
            let all = mastered.score(&lying(&faces));
            let fewer = mastered.score(&lying(&faces[1..]));
            assert!(all.damage >= fewer.damage, "{hand:?} {faces:?}");
        }
    }
}

#[test]
fn a_cursed_die_is_left_out_of_a_hand_that_it_adds_nothing_to() {
    let mut tray = Tray::new(vec![Effect::new(Hex::Curse, FIRST, false)], 0);
    tray.dice.iter_mut().zip([2, 2, 3, 5, 6]).for_each(|(die, face)| die.face = face);
    let score = Scoring::default().score(&tray);
    assert_eq!((score.hand, score.damage, score.cost), (Hand::HighDie, 2, 0));
}
