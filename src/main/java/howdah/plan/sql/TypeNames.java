package howdah.plan.sql;

import howdah.mapreduce.row.Type;
import howdah.mapreduce.spelling.Vocabulary;
import java.util.List;
import java.util.Optional;

/** The names of types in an expression: Howdah's own, and SQL's for the same types. */
final class TypeNames {
  private static final List<Type> TYPES =
      List.of(
          Type.INTEGER,
          Type.DECIMAL,
          Type.DATE,
          Type.TIME,
          Type.TIMESTAMP,
          Type.TIMESTAMPTZ,
          Type.BOOLEAN,
          Type.STRING);
  private static final Vocabulary NAMES =
      new Vocabulary(
          "integer|int|bigint|smallint",
          "decimal|numeric",
          "date",
          "time",
          "timestamp",
          "timestamptz",
          "boolean|bool",
          "string|text|varchar");

  private TypeNames() {}

  static Optional<Type> of(Token word) {
    int meaning = word.kind() == Token.Kind.WORD ? NAMES.find(word.text()) : Vocabulary.UNKNOWN;
    return meaning == Vocabulary.UNKNOWN ? Optional.empty() : Optional.of(TYPES.get(meaning));
  }

  static Type read(Tokens tokens) {
    Type type =
        of(tokens.peek())
            .orElseThrow(
                () ->
                    tokens.expected(
                        "a type (integer, decimal, date, time, timestamp, timestamptz, boolean or string)"));
    tokens.take();
    if (type == Type.TIMESTAMP && tokens.accept("with", "time", "zone")) {
      return Type.TIMESTAMPTZ;
    }
    if (type == Type.TIMESTAMP || type == Type.TIME) {
      tokens.accept("without", "time", "zone");
    }
    return type;
  }
}
