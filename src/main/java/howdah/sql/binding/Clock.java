package howdah.sql.binding;

import static java.util.Objects.requireNonNull;

import howdah.engine.expression.Cast;
import howdah.engine.value.Type;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import howdah.text.Text;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/**
 * The words for the present. Each becomes a literal, so a plan differs only by as much of the time
 * as it uses.
 */
final class Clock {
  /** With brackets after it, each is also a function, and so is {@code now}. */
  private static final Map<String, Type> WORDS =
      Map.of(
          "current_date",
          Type.DATE,
          "current_timestamp",
          Type.TIMESTAMPTZ,
          "localtimestamp",
          Type.TIMESTAMP);

  static final List<String> FUNCTIONS =
      List.of("now", "current_date", "current_timestamp", "localtimestamp");

  private Clock() {}

  /** Whether the name is such a word. A column that is called so comes first. */
  static boolean isNamedBy(Clause clause, Node name, Scope scope) {
    return WORDS.containsKey(Text.lower(name.text()))
        && Character.isLetter(clause.text().charAt(name.start()))
        && !scope.canName(name.text());
  }

  static Term read(Node wordOrCall, Instant asOf) {
    Type type = WORDS.getOrDefault(Text.lower(wordOrCall.text()), Type.TIMESTAMPTZ);
    return Literals.of(
        type == Type.DATE
            ? LocalDate.ofInstant(asOf, ZoneOffset.UTC).toString()
            : requireNonNull(Cast.literal(asOf.toString(), Type.TIMESTAMPTZ)),
        type);
  }
}
