package howdah.sql.syntax;

import howdah.error.HowdahException;
import howdah.format.text.Names;
import howdah.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The tables and functions that a statement names. They can be checked without its columns. */
public final class Mentions {
  private final List<Token> tables = new ArrayList<>();

  /** The names that a {@code with} gives at the parser's position. */
  final List<String> definedTables = new ArrayList<>();

  final List<Node> calls = new ArrayList<>();

  Mentions() {}

  /** The tables named, except for those that a {@code with} defines there. */
  public List<Token> tables() {
    return List.copyOf(tables);
  }

  public List<Node> calls() {
    return List.copyOf(calls);
  }

  void addTable(Token name) {
    if (!definedTables.contains(Names.key(name.text()))) {
      tables.add(name);
    }
  }

  /**
   * Parses a statement before its tables are known. A keyword is then taken for a column's name
   * only if it must be one.
   */
  public static Mentions in(Clause clause, Settings.Limits limits, Supplier<GivenValues> values) {
    try {
      return in(new Parser(clause, limits, name -> false, values.get()));
    } catch (HowdahException refusal) {
      try {
        return in(
            new Parser(
                clause,
                limits,
                name -> !Set.of("select", "with", "all").contains(Names.key(name)),
                values.get()));
      } catch (HowdahException another) {
        throw refusal;
      }
    }
  }

  private static Mentions in(Parser parser) {
    parser.statement();
    return parser.mentions();
  }
}
