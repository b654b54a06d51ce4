package howdah.sql.binding;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.sql.relation.Relation;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import howdah.sql.syntax.Unsupported;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Words the refusal of a name that is no column, with what the user may have meant. */
record UnknownName(Clause clause, Node name, Scope scope) {
  HowdahException refusal() {
    Unsupported.checkColumn(clause, name.text(), name.start());
    String dataset = scope.input().textDataset;
    return clause
        .refuse(name.start(), whatIsMissing() + advice(dataset))
        .with(dataset == null ? List.of() : List.of(Remedy.of("format", "csv")));
  }

  private String whatIsMissing() {
    Namespace input = scope.input();
    Optional<String> table = input.tableOf(name);
    Set<String> known = new LinkedHashSet<>();
    table.ifPresent(
        its -> input.columnsOf(its).forEach(column -> known.add(its + "." + column.name())));
    for (Scope level = scope; level != null && table.isEmpty(); level = level.outer()) {
      Relation.concat(level.result().columns(), level.input().columns())
          .forEach(column -> known.add(column.name()));
    }
    String column =
        Messages.quote(name.text().strip()) + "." + Messages.suggest(name.text(), known);
    if (table.isEmpty()
        && name.detail() instanceof Node.Prefix prefix
        && !input.tables().isEmpty()) {
      return "there is no table %s here.%s Nor is there a column %s"
          .formatted(
              Messages.quote(prefix.table()),
              Messages.suggest(prefix.table(), input.tables()),
              column);
    }
    return "there is no column " + column;
  }

  private String advice(@Nullable String textDataset) {
    StringBuilder advice = new StringBuilder();
    if (clause.text().startsWith("\"", name.start())) {
      advice.append(" For text, use 'single quotes'.");
    }
    if (scope.block() != null && scope.block().queries().givesName(name.text())) {
      advice.append(
          " A name that the select gives can only stand alone, in group by or order by. Elsewhere, repeat its expression.");
    }
    if (textDataset != null) {
      advice.append(
          " This dataset was read as text; for its columns, read it again with POST /v1/datasets?from=%s&format=csv."
              .formatted(textDataset));
    }
    return advice.toString();
  }
}
