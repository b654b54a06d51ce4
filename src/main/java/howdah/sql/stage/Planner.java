package howdah.sql.stage;

import howdah.engine.aggregate.Aggregate;
import howdah.engine.aggregate.AggregatePass;
import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.pass.Feed;
import howdah.engine.pass.Pass;
import howdah.engine.pass.Scan;
import howdah.engine.recursion.RecursionPass;
import howdah.engine.select.CopyStep;
import howdah.engine.select.ExpandStep;
import howdah.engine.select.LimitStep;
import howdah.engine.select.SortPass;
import howdah.engine.select.ValuesPass;
import howdah.engine.sort.Ordering;
import howdah.engine.sort.SortKey;
import howdah.engine.window.WindowFunction;
import howdah.engine.window.WindowPass;
import howdah.error.Messages;
import howdah.sql.relation.Conditions;
import howdah.sql.relation.Estimates;
import howdah.sql.relation.KeyFilters;
import howdah.sql.relation.Optimizer;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the stages for a relation. Each sort, grouping, window and join is a stage. Filters and
 * computed columns are steps of the stage before them, or of the one after if they follow a table.
 */
public final class Planner {
  private final Stages stages;
  private final Needs needs;
  private final Joins joins;
  private final Map<Relation.Shared, Integer> sharedTables = new HashMap<>();

  private Planner(Stages stages, Needs needs, Estimates estimates) {
    this.stages = stages;
    this.needs = needs;
    joins = new Joins(stages, estimates, needs, this::flowOf);
  }

  /** Plans stages, the last of which writes {@code columns}. {@code result} must be ordered. */
  public static Stages plan(
      Relation result, List<Expression> columns, int inputs, Symbols symbols) {
    Estimates estimates = new Estimates();
    Relation optimized =
        KeyFilters.add(Optimizer.optimize(result, symbols, estimates), symbols, estimates);
    BitSet wanted = symbols.readBy(columns);
    Stages stages = new Stages(inputs, symbols);
    new Planner(stages, new Needs(optimized, wanted, symbols), estimates)
        .flowOf(optimized, wanted)
        .store(columns);
    return stages;
  }

  private Flow flowOf(Relation relation, BitSet wanted) {
    return build(relation, wanted, needs.below(relation, wanted)).keep(wanted);
  }

  private Flow build(Relation relation, BitSet wanted, BitSet needed) {
    if (relation instanceof Relation.Read read) {
      return read(read, needed, read.skipUnless(), false);
    } else if (relation instanceof Relation.Values values) {
      return values(values);
    } else if (relation instanceof Relation.Shared shared) {
      return shared(shared);
    } else if (relation instanceof Relation.Filter filter) {
      return filter(filter, needed);
    } else if (relation instanceof Relation.FixedFilter filter) {
      return flowOf(filter.input(), needed).filter(filter.conditions(), filter.counted());
    } else if (relation instanceof Relation.Project project) {
      return flowOf(project.input(), needed).compute(among(project.cells(), wanted));
    } else if (relation instanceof Relation.Grouped grouped) {
      return group(grouped, wanted, flowOf(grouped.input(), needed));
    } else if (relation instanceof Relation.Window window) {
      return window(window, wanted, flowOf(window.input(), needed));
    } else if (relation instanceof Relation.Sort sort) {
      return needs.wantsOrder(wanted) ? sort(sort, Pass.NO_LIMIT) : unsorted(sort, wanted);
    } else if (relation instanceof Relation.Limit limit) {
      return limit(limit, needed);
    } else if (relation instanceof Relation.Words words) {
      return words(words, flowOf(words.input(), needed));
    } else if (relation instanceof Relation.Expanded expanded) {
      return expand(expanded, flowOf(expanded.input(), needed));
    } else if (relation instanceof Relation.Copies copies) {
      return flowOf(copies.input(), needed)
          .multiply(
              () -> new CopyStep(copies.count()),
              copies.newColumns(),
              ", once for each of " + copies.count() + " grouping sets");
    } else if (relation instanceof Relation.Recursive recursive) {
      return recurse(recursive, needed);
    } else if (relation instanceof Relation.Union union) {
      return union(union, needed);
    }
    return joins.flowOf((Relation.Join) relation, wanted);
  }

  private Flow read(
      Relation.Read read, BitSet needed, @Nullable Expression filter, boolean isApplied) {
    Map<Expression, Expression> positions = Flow.positionsOf(read.columns());
    List<Expression> used = among(read.columns(), needed);
    Expression own =
        filter == null
            ? null
            : filter.replacing(
                symbol ->
                    positions.getOrDefault(symbol, Expression.column(Scan.FOREIGN, symbol.type())));
    Scan scan = Scan.where(own, isApplied).reading(used.stream().map(positions::get).toList());
    String source = Messages.shorten(read.name()) + " (" + stages.namesIn(used) + ")";
    return new Flow(stages, List.of(Feed.of(read.table(), scan)), read.columns(), source)
        .keep(needed);
  }

  private Flow values(Relation.Values values) {
    Pass pass = new ValuesPass(values.rows().stream().map(Flow::atLeastOne).toList());
    int table = stages.add("values", pass, List.of(), "Make " + rows(values.rows().size()));
    return Flow.outOf(stages, table, values.columns());
  }

  private Flow shared(Relation.Shared shared) {
    List<Expression> columns = among(shared.columns(), needs.of(shared));
    Integer table = sharedTables.get(shared);
    if (table == null) {
      table = flowOf(shared.definition(), needs.of(shared)).store(columns);
      sharedTables.put(shared, table);
    }
    return new Flow(stages, List.of(Feed.of(table)), columns, stages.nameOf(table));
  }

  /** Only rows dropped straight after a table is read count as filtered in the job's counts. */
  private Flow filter(Relation.Filter filter, BitSet needed) {
    if (filter.input() instanceof Relation.Read read) {
      return read(read, needed, Conditions.connect(Operator.AND, filter.conditions()), true)
          .filter(filter.conditions(), true);
    }
    return flowOf(filter.input(), needed).filter(filter.conditions(), false);
  }

  private Flow group(Relation.Grouped grouped, BitSet wanted, Flow input) {
    Map<Expression, Aggregate> used = among(grouped.aggregates(), wanted);
    List<Feed> feeds = input.feedsFor(grouped.expressions(used::containsKey));
    // So that the n-th values of two lists come from the same row.
    List<SortKey> ties =
        used.values().stream()
            .filter(Aggregate::showsTies)
            .map(each -> SortKey.ascending(each.argument()))
            .distinct()
            .toList();
    boolean byInputOrder = grouped.keepsInputOrder();
    List<Aggregate> aggregates =
        used.values().stream()
            .map(each -> each.breakingTies(byInputOrder, ties).map(input::resolve))
            .toList();
    List<Expression> row = Relation.concat(grouped.keys().keySet(), used.keySet());
    Pass pass =
        new AggregatePass(
            input.resolve(grouped.keys().values()),
            row.isEmpty() ? List.of(Aggregate.countOfRows()) : aggregates,
            needs.wantsOrder(wanted));
    String action =
        grouped.keys().isEmpty()
            ? "aggregate all rows"
            : "group by " + stages.namesIn(grouped.keys().keySet());
    return stage("group", pass, feeds, input, action, row);
  }

  /** A window whose values are not used still runs, since it gives the rows their order. */
  private Flow window(Relation.Window window, BitSet wanted, Flow input) {
    Map<Expression, WindowFunction> used = among(window.functions(), wanted);
    if (used.isEmpty()) {
      used.put(Expression.NULL, WindowFunction.numbering(WindowFunction.Kind.ROW_NUMBER));
    }
    BitSet carried =
        stages.symbols.readBy(
            used.values().stream().flatMap(each -> each.expressions().stream()).toList());
    carried.or(wanted);
    List<Expression> cells = Flow.atLeastOne(input.symbolsAmong(carried));
    Map<Expression, Expression> positions = Flow.positionsOf(cells);
    List<Feed> feeds = input.feedsFor(Relation.concat(window.expressions(symbol -> false), cells));
    Pass pass =
        new WindowPass(
            new Ordering(
                input.resolve(window.partitionBy()),
                input.resolveKeys(window.orderBy()),
                window.keepsInputOrder() && window.input().isOrdered(),
                input.resolve(cells)),
            used.values().stream()
                .map(each -> each.map(value -> stages.symbols.replace(value, positions)))
                .toList(),
            window.rowsPerPartition(),
            needs.wantsOrder(wanted));
    String action =
        "compute a window"
            + (window.partitionBy().isEmpty()
                ? ""
                : " for each " + stages.namesIn(window.partitionBy()))
            + (window.orderBy().isEmpty()
                ? ""
                : " in the order of "
                    + stages.namesIn(window.orderBy().stream().map(SortKey::expression).toList()));
    return stage("window", pass, feeds, input, action, Relation.concat(cells, used.keySet()));
  }

  /** A sort whose order nothing sees is left with dropping repeats, if it does that. */
  private Flow unsorted(Relation.Sort sort, BitSet wanted) {
    if (!sort.distinct()) {
      return flowOf(sort.input(), wanted);
    }
    List<Expression> columns = Flow.atLeastOne(sort.columns());
    Flow input = flowOf(sort.input(), stages.symbols.readBy(columns));
    List<Feed> feeds = input.feedsFor(columns);
    Pass pass = new AggregatePass(input.resolve(columns), List.of(), false);
    return stage(
        "group", pass, feeds, input, "drop repeats of " + stages.namesIn(columns), sort.columns());
  }

  private Flow sort(Relation.Sort sort, long limit) {
    List<Expression> read = sort.expressions(symbol -> true);
    Flow input =
        joins
            .firstPairsFor(sort, limit)
            .orElseGet(() -> flowOf(sort.input(), stages.symbols.readBy(read)));
    List<Feed> feeds = input.feedsFor(read);
    // With no sort key the pass would keep the input's order, so the first column is made one.
    List<SortKey> keys =
        sort.keys().isEmpty() && !sort.distinct()
            ? List.of(SortKey.ascending(sort.columns().get(0)))
            : sort.keys();
    Pass pass =
        new SortPass(
            input.resolve(Flow.atLeastOne(sort.columns())),
            sort.distinct(),
            input.resolveKeys(keys),
            limit);
    List<Expression> shown = sort.keys().isEmpty() ? read : read.subList(0, sort.keys().size());
    String action =
        (sort.distinct() ? "drop repeats and sort by " : "sort by ") + stages.namesIn(shown);
    return stage("sort", pass, feeds, input, action, sort.columns());
  }

  private Flow limit(Relation.Limit limit, BitSet needed) {
    Flow flow =
        limit.input() instanceof Relation.Sort sort
            ? sort(sort, limit.end())
            : flowOf(limit.input(), needed);
    if (!flow.isInReducer()) {
      List<Expression> cells = Flow.atLeastOne(flow.symbolsAmong(needed));
      List<Feed> feeds = flow.feedsFor(cells);
      // With no limit at all, the pass would have no reducer in which to pass over the first rows.
      long most = Math.min(limit.end(), Pass.NO_LIMIT - 1);
      Pass pass = new SortPass(flow.resolve(cells), false, List.of(), most);
      flow = stage("limit", pass, feeds, flow, "keep its order", cells);
    }
    return flow.then(
        new LimitStep(limit.offset(), limit.count()),
        (limit.offset() == 0 ? "" : "; skip " + rows(limit.offset()))
            + (limit.count() == Pass.NO_LIMIT ? "" : "; keep " + rows(limit.count())));
  }

  private Flow words(Relation.Words words, Flow input) {
    List<Feed> feeds = input.feedsFor(List.of(words.text()));
    Pass pass = words.pass().apply(input.resolve(words.text()));
    return stage("count", pass, feeds, input, "count the words", words.columns());
  }

  private Flow expand(Relation.Expanded expanded, Flow input) {
    return input.multiply(
        () ->
            new ExpandStep(
                expanded.functions().values().stream()
                    .map(each -> each.map(input::resolve))
                    .toList(),
                expanded.keepsEveryRow()),
        expanded.newColumns(),
        ", with a row for each " + stages.namesIn(expanded.functions().keySet()));
  }

  private Flow recurse(Relation.Recursive recursive, BitSet needed) {
    int sides = recursive.inputs().size();
    List<Feed> feeds = new ArrayList<>();
    List<String> sources = new ArrayList<>();
    for (int side = 0; side < sides; side++) {
      Flow flow = flowOf(recursive.inputs().get(side), needed);
      for (Feed feed : flow.feedsOf(recursive.cells().get(side))) {
        feeds.add(feed.onSide(side));
      }
      sources.add(flow.description());
    }
    List<Expression> columns = recursive.columns();
    Pass pass =
        new RecursionPass(
            Messages.quote(recursive.name()),
            plan(recursive.step(), columns, sides, stages.symbols).all(),
            sides,
            columns.size(),
            recursive.distinct());
    return Flow.outOf(
        stages,
        stages.add(
            "recurse",
            pass,
            feeds,
            "Read "
                + String.join(", and ", sources)
                + "; repeat "
                + Messages.shorten(recursive.name())
                + " until it gives no rows"),
        columns);
  }

  private Flow union(Relation.Union union, BitSet needed) {
    List<Expression> columns = among(union.columns(), needed);
    List<Feed> feeds = new ArrayList<>();
    List<String> sources = new ArrayList<>();
    for (Relation branch : union.inputs()) {
      Flow flow = flowOf(branch, needed);
      feeds.addAll(flow.feedsOf(columns));
      sources.add(flow.description());
    }
    return new Flow(stages, feeds, columns, String.join(", then ", sources));
  }

  private Flow stage(
      String verb, Pass pass, List<Feed> feeds, Flow input, String action, List<Expression> row) {
    return Flow.outOf(
        stages, stages.add(verb, pass, feeds, "Read " + input.description() + "; " + action), row);
  }

  private static String rows(long count) {
    return count + (count == 1 ? " row" : " rows");
  }

  private static List<Expression> among(List<Expression> symbols, BitSet wanted) {
    return symbols.stream().filter(symbol -> wanted.get(symbol.index())).toList();
  }

  private static <T> Map<Expression, T> among(Map<Expression, T> bySymbol, BitSet wanted) {
    Map<Expression, T> kept = new LinkedHashMap<>(bySymbol);
    kept.keySet().removeIf(symbol -> !wanted.get(symbol.index()));
    return kept;
  }
}
