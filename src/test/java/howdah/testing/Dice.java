package howdah.testing;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Random values of the kinds that break programs. */
public record Dice(Random random) {
  /** All in NFC in any order, and with cases that Java and PostgreSQL map alike. */
  private static final List<String> CHARACTERS =
      List.of(
          "a", "b", "A", "B", "z", "é", "Ж", "ж", "中", "～", "😀", " ", " ", "\t", "\n", "\r", "\\",
          "\\N", "\"", "'", ",", ";", "%", "_", "-", "\u00A0");

  public int below(int bound) {
    return random.nextInt(bound);
  }

  public boolean oneIn(int times) {
    return below(times) == 0;
  }

  public <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  public String pick(String... choices) {
    return pick(List.of(choices));
  }

  public <T> List<T> some(int fewest, int most, Supplier<T> each) {
    return Stream.generate(each)
        .limit(fewest + (long) below(most - fewest + 1))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  public String text(int longest) {
    return String.join("", some(0, longest, () -> pick(CHARACTERS)));
  }

  /** Mostly small, so that values repeat; some around the end of a long; some far beyond. */
  public BigDecimal integer() {
    BigInteger magnitude =
        switch (below(8)) {
          case 0 -> BigInteger.valueOf(Long.MAX_VALUE).add(BigInteger.valueOf(below(3) - 1L));
          case 1 -> BigInteger.TEN.pow(17 + below(3)).subtract(BigInteger.valueOf(below(2)));
          case 2 -> new BigInteger(1 + below(130), random);
          default -> BigInteger.valueOf(below(5));
        };
    return new BigDecimal(oneIn(3) ? magnitude.negate() : magnitude);
  }

  public BigDecimal decimal() {
    return integer().movePointLeft(oneIn(6) ? below(25) : below(3));
  }

  public LocalDate date() {
    return LocalDate.of(2023, 12, 25).plusDays(oneIn(4) ? below(80_000) - 40_000 : below(9));
  }

  /** Mostly on the nights when Europe's clocks change, and to the microsecond at most. */
  public LocalDateTime moment() {
    return LocalDateTime.parse(pick("2023-12-31T00:00", "2024-03-31T00:00", "2024-10-27T00:00"))
        .plusMinutes(30L * below(oneIn(3) ? 5000 : 7))
        .plusNanos(oneIn(3) ? pick(List.of(250_000_000L, 1000L, 59_500_000_000L)) : 0);
  }

  public static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
