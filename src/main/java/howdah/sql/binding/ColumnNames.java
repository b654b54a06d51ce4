package howdah.sql.binding;

import howdah.engine.expression.Operator;
import howdah.error.Messages;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import howdah.sql.syntax.Query;
import howdah.text.Text;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Names a select's columns that have no {@code as}. {@code order by} may use these names. */
record ColumnNames(Clause clause, Namespace input) {
  /** PostgreSQL's name, or the node's text in place of "?column?", "case" or a type's name. */
  String of(Node node) {
    // A column called 1 or true would stand in the way of that literal in the query around it.
    boolean passesForAName = node.kind() == Node.Kind.NUMBER || node.kind() == Node.Kind.BOOLEAN;
    return ownName(node)
        .orElseGet(
            () ->
                passesForAName && input.find(node.text()).isEmpty()
                    ? "?column?"
                    : Messages.shorten(textOf(node)));
  }

  String textOf(Node node) {
    return StringUtils.normalizeSpace(clause.text().substring(node.start(), node.end()));
  }

  private Optional<String> ownName(Node node) {
    List<Node> children = node.children();
    return switch (node.kind()) {
      case NAME ->
          input.find(node).stream()
              .findFirst()
              .map(Item::name)
              .or(() -> Optional.of(node.text().substring(node.text().lastIndexOf('.') + 1)));
      case CAST, TRY_CAST -> ownName(children.get(0));
      case CALL, DISTINCT_CALL -> functionOf(node);
      case EXISTS -> Optional.of("exists");
      case SUBQUERY -> node.query().flatMap(this::firstNameIn);
      default ->
          node.is(Operator.CASE) || node.is(Operator.CASE_OF)
              ? ownName(children.get(children.size() - 1))
              : Optional.empty();
    };
  }

  /** A call that stands for an operator has no name, but for those that PostgreSQL gives one. */
  private Optional<String> functionOf(Node call) {
    String written = Text.lower(StringUtils.substringBefore(textOf(call), '(').strip());
    return switch (call.text()) {
      case "like", "ilike" -> Optional.empty();
      case "timezone", "array", "ltrim", "rtrim" -> Optional.of(call.text());
      default -> Optional.of(written).filter(call.text()::equals);
    };
  }

  private Optional<String> firstNameIn(Query query) {
    if (query instanceof Query.Select select) {
      Query.Output first = select.outputs().get(0);
      return Optional.ofNullable(first.alias()).or(() -> ownName(first.node()));
    } else if (query instanceof Query.Combination combination) {
      return firstNameIn(combination.left());
    } else if (query instanceof Query.Ordered ordered) {
      return firstNameIn(ordered.body());
    } else if (query instanceof Query.Limited limited) {
      return firstNameIn(limited.body());
    }
    return query instanceof Query.With with ? firstNameIn(with.body()) : Optional.empty();
  }
}
