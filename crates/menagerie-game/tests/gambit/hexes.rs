//! Each interference and steal, as a foe lays it in a fight; and the consumables.

use menagerie_game::gambit::*;

use crate::table::*;

/// Forty fights, each at the roll that follows the hex. The foe does not lay it again for three turns.
fn hexed_with(hex: &str, hero: Hero) -> impl Iterator<Item = Run> + use<> {
    let rules = scripted(9999, [hex, "buff 1", "buff 1"]);
    (0..40).map(move |seed| {
        let mut run = against(&rules, &["slime"], hero.clone(), seed);
        assert!(tray(&run).effects.is_empty());
        end_turn(&mut run, FIRST);
        run
    })
}

fn hexed(hex: &str) -> impl Iterator<Item = Run> {
    hexed_with(hex, hero(0, &[]))
}

fn tray(run: &Run) -> &Tray {
    &fight(run).tray
}

fn faces(run: &Run) -> Vec<u8> {
    tray(run).dice.iter().map(|die| die.face).collect()
}

fn marked(run: &Run, hex: Hex) -> Option<usize> {
    tray(run).dice.iter().position(|die| die.marks.has(hex))
}

/// Holds just these, and gives the faces before and after.
fn reroll(run: &mut Run, held: &[usize]) -> [Vec<u8>; 2] {
    for place in 0..5 {
        if tray(run).dice[place].is_held != held.contains(&place) {
            run.command(Command::Hold(place)).unwrap();
        }
    }
    let before = faces(run);
    run.command(Command::Reroll).unwrap();
    [before, faces(run)]
}

fn thrown(run: &Run) -> u32 {
    run.events()
        .iter()
        .find_map(|event| if let GambitEvent::Rolled(dice) = event { Some(*dice) } else { None })
        .unwrap()
}

#[test]
fn held_dice_stay_through_two_rerolls_and_there_is_no_third() {
    for mut run in hexed("buff 1") {
        for _ in 0..2 {
            let [before, after] = reroll(&mut run, &[0, 1, 4]);
            assert_eq!((thrown(&run), &before[..2], before[4]), (0b01100, &after[..2], after[4]));
        }
        assert_eq!(run.command(Command::Reroll), Err(Refusal::NoReroll));
    }
}

#[test]
fn snipe_turns_the_highest_die_to_1_after_the_first_reroll_alone() {
    let mut sniped = 0;
    for mut run in hexed("snipe") {
        let [before, after] = reroll(&mut run, &[0, 1, 2, 3]);
        let changed = (0..4).find(|&place| before[place] != after[place]);
        let highest = *before[..4].iter().max().unwrap();
        assert!(
            changed.map_or(after[4] == 1, |place| before[place] == highest && after[place] == 1 && after[4] <= highest)
        );
        sniped += u32::from(changed.is_some());
        let [before, after] = reroll(&mut run, &[0, 1, 2, 3]);
        assert_eq!(before[..4], after[..4]);
    }
    assert!(sniped > 20);
}

#[test]
fn chaos_takes_one_held_die_on_each_reroll() {
    let mut taken = 0;
    for mut run in hexed("chaos") {
        for _ in 0..2 {
            reroll(&mut run, &[0, 1, 2]);
            assert_eq!((thrown(&run) & 0b111).count_ones(), 1);
            taken |= thrown(&run);
        }
    }
    assert_eq!(taken, 0b11111);
}

#[test]
fn gravity_lowers_rerolled_dice_and_never_under_1() {
    let rolls: Vec<_> = hexed("gravity").map(|mut run| reroll(&mut run, &[])).collect();
    let count =
        |which: usize, face| rolls.iter().flat_map(|roll| &roll[which]).filter(|&&rolled| rolled == face).count();
    assert!(count(0, 6) > 20 && count(1, 6) + count(1, 0) == 0 && count(1, 1) > 50);
}

#[test]
fn flip_all_turns_every_die_after_the_first_reroll_alone() {
    for mut run in hexed("flip-all") {
        let [before, after] = reroll(&mut run, &[0, 1, 2, 3]);
        assert!((0..4).all(|place| before[place] + after[place] == 7));
        let [before, after] = reroll(&mut run, &[0, 1, 2, 3]);
        assert_eq!(before[..4], after[..4]);
    }
}

#[test]
fn a_cursed_die_adds_no_pips_and_costs_health_for_two_turns() {
    let mut paid = 0;
    for mut run in hexed("curse") {
        for _ in 0..2 {
            let place = marked(&run, Hex::Curse).unwrap();
            let score = run.score().unwrap();
            let health = run.hero().health;
            let others = (0..5).filter(|&other| score.dice >> other & 1 == 1 && other != place);
            assert_eq!(score.pips, others.map(|scoring| u32::from(faces(&run)[scoring])).sum::<u32>());
            end_turn(&mut run, FIRST);
            assert_eq!(health - run.hero().health, (score.dice >> place & 1) * Hex::CURSE_COST);
            paid += health - run.hero().health;
        }
        assert_eq!(marked(&run, Hex::Curse), None);
    }
    assert!(paid > 0);
}

#[test]
fn even_odd_counts_only_what_was_announced() {
    let rules = scripted(9999, ["even-odd"; 3]);
    let mut odd = 0;
    for seed in 0..40 {
        let mut run = against(&rules, &["slime"], hero(0, &[]), seed);
        let parity = u8::from(intent(&run, 0) == "even-odd odd");
        end_turn(&mut run, FIRST);
        let score = run.score().unwrap();
        let counted = (0..5)
            .filter(|place| score.dice >> place & 1 == 1)
            .map(|place| faces(&run)[place])
            .filter(|face| face % 2 == parity);
        assert_eq!(score.pips, u32::from(counted.sum::<u8>()));
        odd += parity;
    }
    assert!((10..30).contains(&odd));
}

#[test]
fn a_rigged_die_rolls_1_or_2_for_two_turns() {
    for mut run in hexed("rig") {
        for _ in 0..2 {
            let place = marked(&run, Hex::Rig).unwrap();
            assert!(reroll(&mut run, &[]).iter().all(|faces| faces[place] <= 2));
            end_turn(&mut run, FIRST);
        }
        assert_eq!(marked(&run, Hex::Rig), None);
    }
}

#[test]
fn a_locked_die_keeps_its_first_roll() {
    for mut run in hexed("lock-die") {
        let place = marked(&run, Hex::LockDie).unwrap();
        assert_eq!(run.command(Command::Hold(place)), Err(Refusal::Locked));
        let [before, after] = reroll(&mut run, &[]);
        assert_eq!((before[place], thrown(&run)), (after[place], 0b11111 ^ 1 << place));
    }
}

#[test]
fn no_other_hex_turns_a_locked_die() {
    for other in ["snipe", "flip-all", "chaos", "gravity", "force-reroll"] {
        for mut run in hexed(&format!("lock-die,{other}")) {
            let place = marked(&run, Hex::LockDie).unwrap();
            let [before, after] = reroll(&mut run, &[]);
            assert_eq!(before[place], after[place], "{other}");
        }
    }
}

#[test]
fn strip_element_takes_two_elements() {
    let counts = hexed_with("strip-element", Hero { chance: 50, ..hero(0, &[]) }).map(|run| {
        let rolled = tray(&run).dice.iter().filter(|die| die.element.is_some()).count();
        assert_eq!((0..5).filter_map(|place| tray(&run).element(place)).count(), rolled.saturating_sub(2));
        rolled
    });
    assert!(counts.max() >= Some(4));
}

#[test]
fn take_reroll_leaves_one_for_one_turn() {
    for mut run in hexed("take-reroll") {
        reroll(&mut run, &[]);
        assert_eq!(run.command(Command::Reroll), Err(Refusal::NoReroll));
        end_turn(&mut run, FIRST);
        assert_eq!(tray(&run).rerolls, 2);
    }
}

#[test]
fn under_lock_hold_a_held_die_cannot_be_released() {
    for mut run in hexed("lock-hold") {
        reroll(&mut run, &[1]);
        assert_eq!([1, 2].map(|place| run.command(Command::Hold(place))), [Err(Refusal::Locked), Ok(())]);
    }
}

#[test]
fn holding_a_burning_die_costs_health() {
    for mut run in hexed("burn-die") {
        let place = marked(&run, Hex::BurnDie).unwrap();
        let health = run.hero().health;
        reroll(&mut run, &[0]);
        assert_eq!(run.hero().health, health);
        reroll(&mut run, &[place]);
        assert_eq!(run.hero().health, health - Hex::BURN_COST);
    }
}

#[test]
fn a_taken_die_is_gone_until_the_thief_is_stunned_or_dead() {
    let rules = scripted(16, ["take-die", "buff 1", "buff 1"]);
    let mut returns = [0; 3];
    for seed in 0..60 {
        let mut run = against(&rules, &["slime", "lady-luck"], hero(100, &[]), seed);
        end_turn(&mut run, FoeId(1));
        assert_eq!(faces(&run).len(), 4);
        let hit = fight(&run).forecast(FIRST, run.score().unwrap().damage);
        end_turn(&mut run, FIRST);
        assert_eq!(faces(&run).len(), if hit.kills || hit.stuns { 5 } else { 4 });
        returns[usize::from(hit.stuns) + 2 * usize::from(hit.kills)] += 1;
    }
    assert!(returns.iter().all(|&count| count > 0), "{returns:?}");
}

#[test]
fn a_forced_reroll_takes_every_die_once() {
    for mut run in hexed("force-reroll") {
        let each = [0, 1].map(|_| {
            reroll(&mut run, &[0, 1]);
            thrown(&run)
        });
        assert_eq!(each, [0b11111, 0b11100]);
    }
}

const USE: Command = Command::Use { charm: 0, die: 2, face: 6 };

#[test]
fn purify_clears_every_effect_and_wards_off_the_next() {
    let rules = scripted(9999, ["take-die,curse,take-reroll,rig", "snipe,chaos", "buff 1"]);
    let mut run = against(&rules, &["slime"], hero(0, &[Charm::Purify]), 1);
    end_turn(&mut run, FIRST);
    run.command(USE).unwrap();
    assert!(tray(&run).effects.is_empty() && tray(&run).dice.iter().all(|die| die.marks.bits() == 0));
    assert_eq!((faces(&run).len(), tray(&run).rerolls, run.hero().charms.len()), (5, 2, 0));
    end_turn(&mut run, FIRST);
    assert_eq!(tray(&run).effects.iter().map(|effect| effect.hex).collect::<Vec<_>>(), [Hex::Chaos]);
}

#[test]
fn the_other_consumables_do_what_they_say() {
    let holding = |charm| against(&scripted(9999, ["attack 20,attack 20"; 3]), &["slime"], hero(0, &[charm]), 1);
    let before = faces(&holding(Charm::Flip));
    let used = |charm| {
        let mut run = holding(charm);
        run.command(Command::Use { charm: 0, die: 2, face: before[2] % 6 + 1 }).unwrap();
        run
    };
    assert_eq!(faces(&used(Charm::Flip))[2], 7 - before[2]);
    assert_eq!(faces(&used(Charm::Set)), [before[0], before[1], before[2] % 6 + 1, before[3], before[4]]);
    assert_eq!((faces(&used(Charm::AddDie)).len(), tray(&used(Charm::Reroll)).rerolls), (6, 3));
    assert_eq!(used(Charm::Salve).hero().health, 9000 + Charm::STRENGTH);
    let mut run = used(Charm::Shield);
    end_turn(&mut run, FIRST);
    assert_eq!((run.hero().health, fight(&run).block), (9000 + Charm::STRENGTH - 40, 0));
}
