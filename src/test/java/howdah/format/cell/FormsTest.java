package howdah.format.cell;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.RowWriter;
import howdah.testing.Dice;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FormsTest {
  private static String digits(Dice dice) {
    return String.join(
        "", dice.some(0, dice.pick(List.of(1, 3, 4, 19)), () -> dice.pick("0", "0", "1", "7")));
  }

  @Property(seed = "1", tries = 500)
  void aFamiliarCellHasTheValueAndTheProfileThatACloseLookGives(@ForAll Random random) {
    Dice dice = new Dice(random);
    ColumnPlan plan = new ColumnPlan();
    plan.type = dice.pick(List.of(Type.INTEGER, Type.DECIMAL, Type.DATE, Type.STRING));
    plan.decimalMark = dice.oneIn(8) ? ',' : '.';
    plan.hasTypedNumbers = dice.oneIn(2);
    plan.nullValues.add(dice.oneIn(8) ? "1.0" : "none");
    ColumnConverter quick = new ColumnConverter(plan);
    ColumnConverter close = new ColumnConverter(plan);
    List<String> shapes =
        dice.some(
            1,
            3,
            () -> dice.pick("", "", "-", "+") + "%s" + dice.pick("", ".%s", ".%s", ",%s", ".%s."));

    for (int line = 0; line < 60; line++) {
      String other =
          dice.oneIn(2)
              ? dice.pick("a", "b", " a", "", "NA", "none")
              : dice.pick("2024", "2023", "0000", "20x4")
                  + dice.pick("-02-", "-13-", "/02/")
                  + dice.pick("29", "01", "00");
      char[] text =
          (plan.type.isNumber() ? dice.pick(shapes).formatted(digits(dice), digits(dice)) : other)
              .toCharArray();
      boolean quoted = dice.oneIn(3);
      Value familiar =
          quick.writeFamiliar(text, 0, text.length, quoted, new RowWriter(1, batch -> {}), 0);
      Value expected = lookClosely(close, text, quoted, line);
      if (familiar == null) {
        lookClosely(quick, text, quoted, line);
      } else if (plan.type != Type.STRING) {
        assertThat(familiar.text()).isEqualTo(expected.text());
      }
    }

    assertThat(quick.profile)
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*hints")
        .isEqualTo(close.profile);
  }

  private static Value lookClosely(ColumnConverter column, char[] text, boolean quoted, int line) {
    column.profile.quotedCells +=
        column.read(text, 0, text.length, quoted) != Kind.EMPTY && quoted ? 1 : 0;
    Value value = column.convert(column.plan.type, new Value());
    column.addToProfile(0, line);
    return value;
  }

  @Test
  void aFormIsFamiliarFromItsSecondNumberOn() {
    Forms forms = new Forms();
    assertThat(
            Stream.of("12.5", "98.1", "98.0", "-98.1", "9.8", "11.1")
                .map(
                    text ->
                        forms.readNumber(
                            text.toCharArray(), 0, text.length(), false, new Decimal())))
        .containsExactly(false, true, false, false, false, true);
  }
}
