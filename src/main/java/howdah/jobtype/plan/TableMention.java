package howdah.jobtype.plan;

import howdah.error.HowdahException;
import howdah.format.text.Names;
import howdah.sql.binding.Queries;
import howdah.sql.relation.Relation;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Mentions;
import howdah.sql.syntax.Token;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A table that a statement names, and that neither a {@code with} nor a parameter gives.
 *
 * @param given the names that the job's input and its parameters do give
 */
public record TableMention(Clause clause, Token token, List<String> given) {
  /**
   * Each such table once. A name after a colon can only be a parameter's, and is refused if it is
   * none.
   */
  public static List<TableMention> allIn(Clause clause, Mentions mentions, List<String> given) {
    Set<String> seen =
        given.stream().map(Names::key).collect(Collectors.toCollection(HashSet::new));
    List<TableMention> tables =
        mentions.tables().stream()
            .filter(token -> seen.add(Names.key(token.text())))
            .map(token -> new TableMention(clause, token, given))
            .toList();
    for (TableMention table : tables) {
      if (table.token.kind() == Token.Kind.VALUE) {
        throw table.unknown(List.of());
      }
    }
    return tables;
  }

  public String name() {
    return token.text();
  }

  /** The refusal of a name that is none of {@code tables} either. */
  public HowdahException unknown(List<String> tables) {
    return Queries.unknownTable(clause, token, Relation.concat(given, tables));
  }
}
