package howdah.sql.binding;

import howdah.engine.expression.Expression;
import howdah.engine.pass.Pass;
import howdah.engine.sort.SortKey;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** A relation, and the named columns that it shows, in order. Each column has its own symbol. */
public record Selection(Relation relation, List<Item> columns) {
  /** Computes the items. If {@code order} has keys, the items break its ties, left to right. */
  public static Selection of(
      Relation input, List<Item> items, List<SortKey> order, boolean distinct, Symbols symbols) {
    Map<Expression, Expression> cells = new LinkedHashMap<>();
    Map<Expression, Expression> symbolOf = new HashMap<>();
    List<Item> columns = new ArrayList<>();
    for (Item item : items) {
      Expression symbol = symbols.create(item.name(), item.term().type());
      cells.put(symbol, item.expression());
      symbolOf.putIfAbsent(item.expression(), symbol);
      columns.add(item.as(symbol));
    }
    List<SortKey> keys = new ArrayList<>();
    for (SortKey key : order) {
      Expression symbol = symbolOf.computeIfAbsent(key.expression(), symbols::createFor);
      cells.put(symbol, key.expression());
      keys.add(key.map(value -> symbol));
    }
    Relation computed = new Relation.Project(input, cells);
    return new Selection(
        keys.isEmpty() && !distinct
            ? computed
            : new Relation.Sort(computed, keys, Item.expressions(columns), distinct),
        columns);
  }

  /** Whether {@code columns} suffice to compute the expression, as ordering distinct rows needs. */
  public static boolean followsFrom(Expression expression, Set<Expression> columns) {
    return columns.contains(expression)
        || (!expression.isColumn()
            && expression.arguments().stream().allMatch(each -> followsFrom(each, columns)));
  }

  /** The same rows in a repeatable order. Rows that have no order are sorted by their columns. */
  public Selection ordered() {
    return new Selection(ordered(relation, Item.expressions(columns)), columns);
  }

  /** Orders each branch of a union separately, so that a row of totals stays at the end. */
  private static Relation ordered(Relation rows, List<Expression> columns) {
    if (rows.isOrdered()) {
      return rows;
    } else if (rows instanceof Relation.Union union) {
      return union.mapInputs(branch -> ordered(branch, union.columns()));
    } else if (rows instanceof Relation.Project project
        && project.input() instanceof Relation.Union union) {
      return project.mapInputs(input -> ordered(input, union.columns()));
    }
    return new Relation.Sort(rows, List.of(), columns, false);
  }

  public Selection limited(long offset, long count) {
    return offset == 0 && count == Pass.NO_LIMIT
        ? this
        : new Selection(new Relation.Limit(ordered().relation, offset, count), columns);
  }

  /**
   * The number of the table whose rows and columns these are, under whatever names, if there is
   * one.
   */
  public OptionalInt unchangedTable() {
    Relation rows = relation;
    List<Expression> cells = Item.expressions(columns);
    for (; rows instanceof Relation.Project project; rows = project.input()) {
      cells = cells.stream().map(cell -> project.cells().getOrDefault(cell, cell)).toList();
    }
    return rows instanceof Relation.Read read && read.columns().equals(cells)
        ? OptionalInt.of(read.table())
        : OptionalInt.empty();
  }
}
