package howdah.sql.syntax;

import howdah.format.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The tables and functions that a statement names. They can be checked without its columns. */
public final class Mentions {
  private final List<Token> tables = new ArrayList<>();
  final Set<String> definedTables = new HashSet<>();
  final List<Node> calls = new ArrayList<>();

  Mentions() {}

  /** The tables named, except for those that an earlier {@code with} defines. */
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
}
