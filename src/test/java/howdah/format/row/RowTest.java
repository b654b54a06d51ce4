package howdah.format.row;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.value.Bytes;
import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.value.Utf8;
import howdah.engine.value.Value;
import howdah.testing.Cells;
import howdah.testing.Dice;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

class RowTest {
  private static Value valueOf(BigDecimal number) {
    return new Value().setText(Dice.plain(number));
  }

  @Property(seed = "1", tries = 20_000)
  void arithmeticAgreesWithBigDecimal(@ForAll Random random) {
    Dice dice = new Dice(random);
    BigDecimal expected = dice.decimal();
    Value actual = new Value();
    actual.setNumber().set(valueOf(expected).number());
    for (int step = 0; step < 6; step++) {
      BigDecimal operand = dice.decimal();
      int places = dice.below(30) - 10;
      assertThat(Integer.signum(actual.compare(valueOf(operand).readAs(Type.DECIMAL))))
          .isEqualTo(expected.compareTo(operand));
      Decimal number = actual.setNumber();
      switch (dice.below(4)) {
        case 0 -> {
          number.add(valueOf(operand).number());
          expected = expected.add(operand);
        }
        case 1 -> {
          number.multiply(valueOf(operand).number());
          expected = expected.multiply(operand);
        }
        case 2 -> {
          number.round(places);
          expected = expected.setScale(places, RoundingMode.HALF_UP);
        }
        default -> {
          number.negate();
          expected = expected.negate();
        }
      }
      assertThat(actual.text()).isEqualTo(Dice.plain(expected));
    }
  }

  @Property(seed = "2", tries = 5000)
  void aQuotientHasTwentySignificantDigitsAndTwentyPlaces(@ForAll Random random) {
    Dice dice = new Dice(random);
    BigDecimal dividend = dice.decimal();
    BigDecimal divisor = dice.decimal().abs().add(BigDecimal.ONE.movePointLeft(dice.below(30)));
    Decimal quotient = valueOf(dividend).number();
    quotient.divide(valueOf(divisor).number());
    BigDecimal exact = dividend.divide(divisor, 300, RoundingMode.HALF_UP);
    BigDecimal error = quotient.toBigDecimal().subtract(exact).abs();
    assertThat(error)
        .isLessThanOrEqualTo(exact.abs().movePointLeft(19))
        .isLessThan(BigDecimal.ONE.movePointLeft(20));
  }

  @Property(seed = "3", tries = 300)
  void rowsComeBackWholeWhereverTheFileIsCut(@ForAll Random random) throws IOException {
    Dice dice = new Dice(random);
    List<List<String>> written =
        dice.some(
            1,
            30,
            () ->
                dice.some(
                    1, 20, () -> dice.oneIn(5) ? null : dice.text(dice.oneIn(200) ? 9000 : 4)));
    Bytes bytes = new Bytes();
    for (List<String> row : written) {
      for (String cell : row) {
        if (cell != null && dice.oneIn(2)) {
          RowFormat.appendCell(
              bytes,
              new Value().setText(Utf8.append(new Bytes(), cell.toCharArray(), 0, cell.length())));
        } else {
          RowFormat.appendCell(bytes, cell == null ? new Value() : new Value().setText(cell));
        }
      }
      RowFormat.endRow(bytes);
    }
    Path file = Files.write(Files.createTempFile("rows", ""), bytes.toArray());

    List<List<String>> read = new ArrayList<>();
    for (int start = 0, end; start < bytes.length(); start = end) {
      end = Math.min(bytes.length(), start + 1 + dice.below(bytes.length() / 8 + 2));
      try (RowReader reader =
          new RowReader(
              FileSystem.getLocal(LOCAL).getRaw().open(new org.apache.hadoop.fs.Path(file.toUri())),
              start,
              end,
              Long.MAX_VALUE)) {
        for (Row row = reader.next(); row != null; row = reader.next()) {
          read.add(Cells.of(row));
        }
      }
    }
    Files.delete(file);

    assertThat(read).isEqualTo(written);
  }

  private static final Configuration LOCAL = new Configuration();
}
