package howdah.sql.syntax;

import howdah.engine.spelling.Vocabulary;
import howdah.engine.value.Type;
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
          Type.INTERVAL,
          Type.BOOLEAN,
          Type.STRING);
  private static final Vocabulary NAMES =
      new Vocabulary(
          "integer|int|bigint|smallint|int2|int4|int8",
          "decimal|numeric|float|float4|float8|real|double",
          "date",
          "time",
          "timestamp",
          "timestamptz",
          "interval",
          "boolean|bool",
          "string|text|varchar|json|jsonb");

  private static final String LISTED =
      "integer, decimal, date, time, timestamp, timestamptz, interval, boolean or string";

  private TypeNames() {}

  static Optional<Type> of(Token word) {
    int meaning = word.kind() == Token.Kind.WORD ? NAMES.find(word.text()) : Vocabulary.UNKNOWN;
    return meaning == Vocabulary.UNKNOWN ? Optional.empty() : Optional.of(TYPES.get(meaning));
  }

  static Type read(Tokens tokens) {
    if (tokens.at("float", "(")) {
      throw tokens.clause.unsupported(
          tokens.peek().start(), "a float's precision", "Write decimal.");
    }
    for (String other : List.of("uuid", "bytea", "char", "character")) {
      tokens.refuseIfAt("The types are " + LISTED + ".", other);
    }
    Type type = of(tokens.peek()).orElseThrow(() -> tokens.expected("a type (" + LISTED + ")"));
    if (tokens.take().is("double")) {
      tokens.accept("precision");
    }
    return withZone(type, tokens);
  }

  /** Consumes {@code with time zone} or {@code without time zone} after a type's name. */
  static Type withZone(Type type, Tokens tokens) {
    if (type == Type.TIMESTAMP && tokens.accept("with", "time", "zone")) {
      return Type.TIMESTAMPTZ;
    }
    if (type == Type.TIMESTAMP || type == Type.TIME) {
      tokens.accept("without", "time", "zone");
    }
    return type;
  }
}
