package howdah.sql.stage;

import static java.util.Objects.requireNonNull;

import howdah.engine.expression.Expression;
import howdah.engine.pass.Feed;
import howdah.engine.pass.Pass;
import howdah.engine.pass.Step;
import howdah.engine.select.FilterStep;
import howdah.engine.select.ProjectPass;
import howdah.engine.select.ProjectStep;
import howdah.engine.sort.SortKey;
import howdah.sql.relation.Relation;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A relation's rows on their way to the next pass: the feeds that bring them, and how each symbol
 * is computed from the row that a feed's steps end with. Computing is put off for as long as it can
 * be, so that a pass evaluates its own expressions and no row is built in between.
 */
final class Flow {
  private static final int NO_STAGE = -1;

  private final Stages stages;
  private List<Feed> feeds;
  private Map<Expression, Expression> cells;
  private int width;
  private final String source;
  private String notes = "";

  /** The table of a stage that only this flow reads, whose reducers can still take more steps. */
  private int open = NO_STAGE;

  /** The feeds' rows have a cell for each of the symbols. */
  Flow(Stages stages, List<Feed> feeds, List<Expression> symbols, String source) {
    this.stages = stages;
    this.feeds = feeds;
    this.source = source;
    cells = positionsOf(symbols);
    width = Math.max(1, symbols.size());
  }

  /** The rows that a stage's reducers write. */
  static Flow outOf(Stages stages, int table, List<Expression> symbols) {
    Flow flow = new Flow(stages, List.of(Feed.of(table)), symbols, stages.nameOf(table));
    flow.open = table;
    return flow;
  }

  /** Maps each symbol to the column at its position. Other expressions only take up a position. */
  static Map<Expression, Expression> positionsOf(List<Expression> symbols) {
    Map<Expression, Expression> cells = new LinkedHashMap<>();
    for (int i = 0; i < symbols.size(); i++) {
      if (symbols.get(i).isColumn()) {
        cells.putIfAbsent(symbols.get(i), Expression.column(i, symbols.get(i).type()));
      }
    }
    return cells;
  }

  /** A row must have a cell, even where only the number of rows matters. */
  static List<Expression> atLeastOne(List<Expression> cells) {
    return cells.isEmpty() ? List.of(Expression.NULL) : cells;
  }

  /** The wanted symbols, in the order of their first mention, which no planning choice changes. */
  List<Expression> symbolsAmong(BitSet wanted) {
    return cells.keySet().stream()
        .filter(symbol -> wanted.get(symbol.index()))
        .sorted(Comparator.comparingInt(Expression::index))
        .toList();
  }

  Flow keep(BitSet wanted) {
    cells.keySet().removeIf(symbol -> !wanted.get(symbol.index()));
    return this;
  }

  Flow filter(List<Expression> conditions, boolean counted) {
    if (conditions.isEmpty()) {
      return this;
    }
    prepare(Relation.concat(conditions, cells.keySet()));
    return then(
        new FilterStep(resolve(conditions), counted),
        ", filtered by " + stages.namesIn(conditions));
  }

  Flow compute(Map<Expression, Expression> values) {
    prepare(values.values());
    Map<Expression, Expression> computed = new LinkedHashMap<>(values);
    computed.replaceAll((symbol, value) -> resolve(value));
    cells = computed;
    return this;
  }

  boolean isInReducer() {
    return open != NO_STAGE;
  }

  Flow then(Step step, String note) {
    stages.symbols.spend(feeds.stream().mapToLong(feed -> 1 + feed.steps().size() / 16).sum());
    feeds = feeds.stream().map(feed -> feed.then(List.of(step))).toList();
    notes += note;
    return this;
  }

  /**
   * Adds a step that makes several rows of one, and gives each a cell for each of the {@code added}
   * symbols. It runs after the last reducer, so that fewer rows are stored.
   *
   * @param step is asked once {@link #resolve} can translate its expressions
   */
  Flow multiply(Supplier<Step> step, List<Expression> added, String note) {
    materialize();
    close();
    then(step.get(), note);
    added.forEach(symbol -> cells.put(symbol, Expression.column(width++, symbol.type())));
    return this;
  }

  /** Readies the rows for a pass with these expressions, which {@link #resolve} then translates. */
  List<Feed> feedsFor(Collection<Expression> expressions) {
    if (isInReducer()) {
      Set<Expression> used = new HashSet<>(cells.values());
      if (used.size() < width || !used.stream().allMatch(Expression::isColumn)) {
        materialize();
      }
      close();
    }
    prepare(expressions);
    return feeds;
  }

  /** Feeds whose rows are exactly these cells. */
  List<Feed> feedsOf(List<Expression> row) {
    prepare(row);
    project(resolve(atLeastOne(row)));
    close();
    return feeds;
  }

  /** Plans the writing of {@code row} as a table, and returns the table's number. */
  int store(List<Expression> row) {
    if (isInReducer()) {
      return feedsOf(row).get(0).table();
    }
    List<Feed> read = feedsFor(row);
    Pass copy = new ProjectPass(resolve(atLeastOne(row)));
    return stages.add("read", copy, read, "Read " + description());
  }

  /** Says where the rows come from. Call it after {@link #feedsFor} or {@link #feedsOf}. */
  String description() {
    return source + notes;
  }

  Expression resolve(Expression expression) {
    return stages.symbols.replace(expression, cells);
  }

  List<Expression> resolve(Collection<Expression> expressions) {
    return expressions.stream().map(this::resolve).toList();
  }

  List<SortKey> resolveKeys(List<SortKey> keys) {
    return keys.stream().map(key -> key.map(this::resolve)).toList();
  }

  private void close() {
    if (isInReducer()) {
      stages.extend(open, feeds.get(0).steps(), notes);
      feeds = List.of(Feed.of(open));
      notes = "";
      open = NO_STAGE;
    }
  }

  /** Builds the row first if the expressions would compute a value twice, or become too deep. */
  private void prepare(Collection<Expression> expressions) {
    Map<Integer, Integer> depthOfComputed = new HashMap<>();
    cells.forEach(
        (symbol, value) -> {
          if (!value.arguments().isEmpty()) {
            depthOfComputed.put(symbol.index(), value.depth());
          }
        });
    stages.symbols.spend(cells.size());
    BitSet used = new BitSet();
    boolean[] wasteful = {false};
    for (Expression expression : expressions) {
      expression.forEachColumn(
          symbol -> {
            Integer depth = depthOfComputed.get(symbol);
            wasteful[0] |=
                depth != null
                    && (used.get(symbol) || depth + expression.depth() > Expression.MOST_DEPTH);
            used.set(symbol);
          });
    }
    if (wasteful[0]) {
      materialize();
    }
  }

  /** Builds a row of the symbols' values, each once. */
  private void materialize() {
    Map<Expression, Integer> positions = new LinkedHashMap<>();
    cells.values().forEach(value -> positions.putIfAbsent(value, positions.size()));
    project(atLeastOne(List.copyOf(positions.keySet())));
    cells.replaceAll(
        (symbol, value) -> Expression.column(requireNonNull(positions.get(value)), symbol.type()));
  }

  private void project(List<Expression> row) {
    boolean unchanged =
        row.size() == width
            && IntStream.range(0, width)
                .allMatch(i -> row.get(i).isColumn() && row.get(i).index() == i);
    if (!unchanged) {
      then(new ProjectStep(row), "");
      width = row.size();
    }
  }
}
