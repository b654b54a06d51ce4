package howdah.format.cell;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.testing.Dice;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.lang3.SerializationUtils;

class ProfileTest {
  private static Profile profile(List<String> values, int from, int to) {
    Profile profile = new Profile();
    profile.watchForCollisions(12);
    Cell cell = new Cell();
    for (int line = from; line < to; line++) {
      cell.read(values.get(line), new NullValues(List.of()));
      profile.add(cell, 0, line);
    }
    return profile;
  }

  private static String value(Dice dice, int variety) {
    String form =
        dice.pick(
            "#",
            "#.#",
            "#.#0",
            "#,#",
            "0#",
            "#e#",
            "$#",
            "# kg",
            "# w#",
            "#/#/2024",
            "#:00",
            "NA",
            "ND",
            "word#",
            "");
    return form.replaceFirst("#", "" + (1 + dice.below(variety)))
        .replace("#", "" + (1 + dice.below(variety)));
  }

  @Property(seed = "1", tries = 300)
  void theProfilesOfPiecesMergeIntoThatOfTheWhole(@ForAll Random random) {
    Dice dice = new Dice(random);
    int variety = dice.pick(List.of(2, 5, 40));
    List<String> values = dice.some(0, 400, () -> value(dice, variety));

    Profile merged = new Profile();
    int from = 0;
    do {
      int to = Math.min(values.size(), from + dice.below(150));
      merged.merge(SerializationUtils.roundtrip(profile(values, from, to)));
      from = to;
    } while (from < values.size());

    assertThat(merged)
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*hints")
        .isEqualTo(profile(values, 0, values.size()));
  }
}
