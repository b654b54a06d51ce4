package howdah.job;

import howdah.engine.expression.Cast;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.error.Messages;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads the times that requests give. */
final class Moments {
  private Moments() {}

  /**
   * A time without an offset is in UTC, and a day stands for its start there. It is cut to
   * PostgreSQL's microseconds.
   */
  static Instant parse(String field, String given) {
    String inUtc =
        Stream.of(Type.TIMESTAMPTZ, Type.TIMESTAMP, Type.DATE)
            .map(type -> Cast.literal(given, type))
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow(
                () ->
                    HowdahException.invalid(
                        field,
                        Messages.quote(given)
                            + " is not a time such as 2024-01-31T09:00:00Z, or a day."));
    return Instant.parse(inUtc + (inUtc.contains("T") ? "Z" : "T00:00:00Z"))
        .truncatedTo(ChronoUnit.MICROS);
  }
}
