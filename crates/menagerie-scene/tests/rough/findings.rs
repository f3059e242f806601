//! What fuzzing has found, each at its smallest.
#[test]
fn make_fixture() {
    use menagerie_game::gambit::*;
    let (dice, mut bot) = (
        &mut menagerie_game::Dice::new(1),
        menagerie_balance::gambit::Bot::new(menagerie_balance::gambit::Style::Good),
    );
    for seed in 1.. {
        let mut run = Run::new(crate::seat::GAMBIT.clone(), seed);
        while let Some(command) = bot.choose(&run, dice) {
            run.command(command).unwrap();
            if run.act() == 1
                && run.path().len() > 2
                && run.allows(Command::Reroll).is_ok()
                && run.fight().is_some_and(|it| !it.tray.effects.is_empty() && !it.foes[0].intent.is_empty())
            {
                return std::fs::write("../../tests/fixtures/format-1/gambit-save.json", run.save(1798500000) + "\n")
                    .unwrap();
            }
        }
    }
}
