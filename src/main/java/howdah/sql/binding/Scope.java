package howdah.sql.binding;

import static java.util.Objects.requireNonNull;

import howdah.error.Messages;
import howdah.sql.relation.Symbols;
import howdah.sql.syntax.Clause;
import howdah.sql.syntax.Node;
import howdah.sql.syntax.Window;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What an expression may use.
 *
 * @param result in {@code qualify} and in a job type's order, the result's columns, whose names win
 *     over the input's
 * @param grouping present where an expression has a value for each group, and not for each row
 * @param block present within a statement
 */
record Scope(
    Symbols symbols,
    Namespace input,
    Namespace result,
    @Nullable Grouping grouping,
    @Nullable Block block) {
  /**
   * The select that an expression is in.
   *
   * @param additions takes the subqueries and window functions that the expression needs
   * @param windows the named ones, or null where no window function can stand
   * @param rowFunctions null where none can stand
   */
  record Block(
      Queries queries,
      Additions additions,
      @Nullable Map<String, Window> windows,
      @Nullable RowFunctions rowFunctions) {}

  Scope groupedBy(Grouping by) {
    return new Scope(symbols, input, result, by, block);
  }

  Scope withResult(List<Item> columns) {
    return new Scope(symbols, input, Namespace.of(null, columns), grouping, block);
  }

  /** A copy with other {@code additions}, for a clause whose subqueries are joined separately. */
  Scope adding(Additions additions, @Nullable Map<String, Window> windows) {
    return new Scope(
        symbols,
        input,
        result,
        grouping,
        new Block(requireNonNull(block).queries(), additions, windows, null));
  }

  Scope withRowFunctions(@Nullable RowFunctions functions) {
    Block own = requireNonNull(block);
    return new Scope(
        symbols,
        input,
        result,
        grouping,
        new Block(own.queries(), own.additions(), own.windows(), functions));
  }

  Scope withoutWindows() {
    return block == null ? this : adding(block.additions(), null);
  }

  /** The scope of the enclosing select, or null if this select is not a subquery. */
  @Nullable Scope outer() {
    return block == null ? null : block.queries().outer();
  }

  boolean has(String name) {
    return !input.find(name).isEmpty();
  }

  /** Whether the input, an outer query or, in an order, the result has a column of that name. */
  boolean canName(String name) {
    Scope outer = outer();
    return has(name) || !result.find(name).isEmpty() || (outer != null && outer.canName(name));
  }

  /** Whether the node names columns of an outer query, and none of this select's. */
  boolean readsOnlyOuterRows(Node node) {
    Predicate<Node> isName = each -> each.kind() == Node.Kind.NAME;
    if (node.has(isName.and(this::owns))) {
      return false;
    }
    Scope outer = outer();
    return outer != null && (node.has(isName.and(outer::owns)) || outer.readsOnlyOuterRows(node));
  }

  boolean readsResult(Node node) {
    return result.size() > 0
        && node.has(each -> each.kind() == Node.Kind.NAME && !result.find(each.text()).isEmpty());
  }

  /** Whether the name belongs to this select's own tables, even if they have no such column. */
  boolean owns(Node name) {
    return input.tableOf(name).isPresent() || has(name.text());
  }

  Item resolve(Clause clause, Node name) {
    for (Scope level = this; level != null; level = level.outer()) {
      Optional<Item> found = level.findHere(clause, name);
      if (found.isPresent()) {
        return found.get();
      } else if (level.owns(name)) {
        throw new UnknownName(clause, name, level).refusal();
      }
    }
    throw new UnknownName(clause, name, this).refusal();
  }

  private Optional<Item> findHere(Clause clause, Node name) {
    Optional<Item> named = result.find(name.text()).stream().findFirst();
    List<Item> columns = input.find(name);
    if (named.isPresent()) {
      return named;
    } else if (columns.size() > 1) {
      List<String> tables = input.tablesWith(name.text());
      throw clause.refuse(
          name.start(),
          Messages.quote(name.text())
              + " could be more than one column."
              + (tables.size() > 1
                  ? " Write "
                      + String.join(
                          " or ", tables.stream().map(each -> each + "." + name.text()).toList())
                      + "."
                  : " Give them different names."));
    }
    Optional<Item> column = columns.stream().findFirst();
    if (grouping == null) {
      return column;
    }
    // Only the job types' measures may use the name that a group was given.
    Optional<Item> group =
        column
            .flatMap(grouping::groupOf)
            .or(() -> block == null ? grouping.groupNamed(name.text()) : Optional.empty());
    return group.or(() -> column.map(each -> inGroup(clause, name, each)));
  }

  /** An input column as this scope sees it. With grouping, it must be one of the group's fields. */
  Item inGroup(Clause clause, Node place, Item column) {
    return grouping == null
        ? column
        : grouping
            .groupOf(column)
            .orElseThrow(
                () ->
                    clause.refuse(
                        place.start(),
                        Messages.quote(column.name())
                            + " differs within a group. Put it in "
                            + (block == null ? "groupBy" : "group by")
                            + ", or inside an aggregate such as sum or max."));
  }
}
