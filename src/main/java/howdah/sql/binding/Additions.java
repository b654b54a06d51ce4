package howdah.sql.binding;

import static java.util.Objects.requireNonNull;

import howdah.engine.expression.Expression;
import howdah.engine.join.JoinKind;
import howdah.engine.pass.Pass;
import howdah.engine.sort.SortKey;
import howdah.engine.value.Type;
import howdah.engine.window.WindowFunction;
import howdah.sql.relation.Decorrelation;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The columns that a clause's expressions need beside those of its input: what its subqueries and
 * window functions give. They are added in the order in which they were met, so one may use
 * another.
 */
final class Additions {
  private sealed interface Addition {}

  private record Partners(
      JoinKind kind, Relation query, List<Expression> conditions, List<Expression> marks)
      implements Addition {}

  private record Totals(Relation.Grouped query) implements Addition {}

  private record Functions(
      List<Expression> partitionBy, List<SortKey> orderBy, Map<WindowFunction, Expression> symbols)
      implements Addition {}

  private final Symbols symbols;
  private final List<Addition> additions = new ArrayList<>();

  Additions(Symbols symbols) {
    this.symbols = symbols;
  }

  int size() {
    return additions.size();
  }

  /** A new symbol, never null, for whether {@code query} has a row that meets the conditions. */
  Expression exists(Relation query, List<Expression> conditions) {
    Expression mark = symbols.create("a subquery", Type.BOOLEAN);
    additions.add(new Partners(JoinKind.MARK, query, conditions, List.of(mark)));
    return mark;
  }

  /** Keeps the rows that have a match in {@code query} if {@code present}, or else the others. */
  void require(boolean present, Relation query, List<Expression> conditions) {
    additions.add(
        new Partners(present ? JoinKind.SEMI : JoinKind.ANTI, query, conditions, List.of()));
  }

  /** Adds an ungrouped query's aggregates, and returns {@code value} as the outer row sees it. */
  Expression totals(Relation.Grouped query, Expression value) {
    additions.add(new Totals(query));
    return symbols.replace(value, query.countsOrZero());
  }

  /**
   * The symbol for a window function's value. {@code newSymbol} is called unless the same function
   * was added before. Functions over the same partitions and order share a stage.
   */
  Expression window(
      List<Expression> partitionBy,
      List<SortKey> orderBy,
      WindowFunction function,
      Supplier<Expression> newSymbol) {
    Functions open = null;
    int afterSubqueries = 0;
    for (int i = 0; i < additions.size(); i++) {
      if (!(additions.get(i) instanceof Functions earlier)) {
        open = null;
        afterSubqueries = i + 1;
      } else if (earlier.partitionBy().equals(partitionBy) && earlier.orderBy().equals(orderBy)) {
        if (earlier.symbols().containsKey(function)) {
          return requireNonNull(earlier.symbols().get(function));
        }
        open = earlier;
      }
    }
    if (open == null) {
      open = new Functions(partitionBy, orderBy, new LinkedHashMap<>());
      // A window with no keys must see the rows unsorted, so it goes before windows that sort.
      additions.add(
          partitionBy.isEmpty() && orderBy.isEmpty() ? afterSubqueries : additions.size(), open);
    }
    return open.symbols().computeIfAbsent(function, first -> newSymbol.get());
  }

  Relation addTo(Relation input) {
    Relation outer =
        additions.stream().allMatch(Functions.class::isInstance)
            ? input
            : symbols.sharedIfUncorrelated(input);
    Relation rows = outer;
    for (Addition addition : additions) {
      symbols.spend(rows.columns().size());
      if (addition instanceof Partners each) {
        rows =
            Decorrelation.of(
                Relation.Join.of(each.kind(), rows, each.query(), each.conditions(), each.marks()),
                outer,
                symbols);
      } else if (addition instanceof Totals each) {
        rows = Decorrelation.ofTotals(rows, each.query(), outer, symbols);
      } else if (addition instanceof Functions each) {
        Map<Expression, WindowFunction> bySymbol = new LinkedHashMap<>();
        each.symbols().forEach((function, symbol) -> bySymbol.put(symbol, function));
        rows =
            new Relation.Window(
                rows, each.partitionBy(), each.orderBy(), bySymbol, true, Pass.NO_LIMIT);
      }
    }
    return rows;
  }

  /** Whether any of the additions reads a column of {@code relation}. */
  boolean readsColumnsOf(Relation relation) {
    return size() > 0
        && symbols
            .freeIn(addTo(Relation.Values.ONE_ROW))
            .intersects(symbols.readBy(relation.columns()));
  }
}
