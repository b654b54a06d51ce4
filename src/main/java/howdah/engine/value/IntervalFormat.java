package howdah.engine.value;

import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * An interval is its seconds, with 86,400 to a day. It is spelled in ISO 8601, with a sign on each
 * part as in PostgreSQL: {@code P1DT2H30M}, {@code PT-0.5S}.
 */
public final class IntervalFormat {
  private static final String DESIGNATORS = "DHMS";
  private static final long[] SECONDS = {TimeFormat.SECONDS_PER_DAY, 3600, 60, 1};

  private IntervalFormat() {}

  /** Its whole days, hours and minutes, and the seconds that are left, all with its sign. */
  public static BigDecimal[] partsOf(BigDecimal seconds) {
    BigDecimal[] parts = new BigDecimal[SECONDS.length];
    BigDecimal rest = seconds;
    for (int i = 0; i < parts.length - 1; i++) {
      BigDecimal unit = BigDecimal.valueOf(SECONDS[i]);
      parts[i] = rest.divide(unit, 0, RoundingMode.DOWN);
      rest = rest.subtract(parts[i].multiply(unit));
    }
    parts[parts.length - 1] = rest;
    return parts;
  }

  public static String spell(BigDecimal seconds) {
    BigDecimal[] parts = partsOf(seconds);
    StringBuilder text = new StringBuilder("P");
    for (int i = 0; i < parts.length; i++) {
      if (parts[i].signum() != 0) {
        text.append(i > 0 && text.indexOf("T") < 0 ? "T" : "")
            .append(parts[i].stripTrailingZeros().toPlainString())
            .append(DESIGNATORS.charAt(i));
      }
    }
    return seconds.signum() == 0 ? "PT0S" : text.toString();
  }

  /** Reads what {@link #spell} has written. */
  static void parse(byte[] text, int start, int end, Decimal into) {
    Decimal part = new Decimal();
    Decimal unit = new Decimal();
    into.set(0);
    for (int first = start + 1, at = first; at < end; at++) {
      int designator = DESIGNATORS.indexOf(text[at]);
      if (designator >= 0) {
        part.parse(text, first, at);
        unit.set(SECONDS[designator]);
        part.multiply(unit);
        into.add(part);
      }
      first = text[at] >= 'A' ? at + 1 : first;
    }
  }
}
