package howdah.sql.stage;

import static java.util.stream.Collectors.joining;

import howdah.engine.expression.Expression;
import howdah.engine.join.JoinKind;
import howdah.engine.join.JoinPass;
import howdah.engine.join.JoinRule;
import howdah.engine.join.PairOrder;
import howdah.engine.pass.Feed;
import howdah.engine.pass.Pass;
import howdah.engine.pass.Step;
import howdah.engine.select.FilterStep;
import howdah.engine.shuffle.SortKey;
import howdah.error.Messages;
import howdah.sql.relation.Equality;
import howdah.sql.relation.Estimates;
import howdah.sql.relation.Relation;
import howdah.sql.relation.Symbols;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the stage for a join. */
final class Joins {
  /**
   * A second side that is guessed to be smaller than this is stored before the join, to see whether
   * it fits in memory. It is no setting, so that every replica makes the same plan.
   */
  private static final double WORTH_STORING_BYTES = 1L << 30;

  /** Below this many rows, sending a table through the shuffle takes no time to speak of. */
  private static final double FEW_ROWS = 1_000_000;

  private static final int BYTES_PER_CELL = 10;

  private final Stages stages;
  private final Symbols symbols;
  private final Estimates estimates;
  private final BiFunction<Relation, BitSet, Flow> planner;

  /** A join's conditions: those that are keys, and the rest. */
  private record Match(List<Equality> keys, List<Expression> others) {
    List<Expression> leftKeys() {
      return keys.stream().map(Equality::left).toList();
    }

    List<Expression> rightKeys() {
      return keys.stream().map(Equality::right).toList();
    }
  }

  /** A join with both its sides readied. The row is the symbols of what it writes. */
  private record Prepared(
      JoinRule rule, List<Feed> feeds, List<Expression> row, String description) {}

  /** A sort's input, if that is a join with no more than a filter and a projection above it. */
  private record Sorted(
      Relation.Join join,
      List<Expression> conditions,
      List<SortKey> keys,
      Map<Expression, Expression> cells) {}

  Joins(Stages stages, Estimates estimates, BiFunction<Relation, BitSet, Flow> planner) {
    this.stages = stages;
    this.estimates = estimates;
    this.planner = planner;
    symbols = stages.symbols;
  }

  /** The filter of a join that is kept as written stands in for those of its tables. */
  static boolean countsFiltered(Relation filtered) {
    return filtered instanceof Relation.Join join && join.asWritten();
  }

  Flow flowOf(Relation.Join join, BitSet wanted) {
    Match match = matchOf(join);
    long cells =
        match.keys().size()
            + join.right().columns().stream().filter(each -> wanted.get(each.index())).count();
    boolean adaptive =
        !join.asWritten()
            && join.kind() != JoinKind.FULL
            && estimates.of(join.right()).rows() * (double) (cells * BYTES_PER_CELL)
                <= WORTH_STORING_BYTES;
    Prepared prepared = prepare(join, match, wanted, adaptive);
    Pass pass = adaptive ? JoinPass.adaptive(prepared.rule()) : JoinPass.shuffled(prepared.rule());
    return Flow.outOf(
        stages, stages.add("join", pass, prepared.feeds(), prepared.description()), prepared.row());
  }

  /** If the sort is by a join's keys, the join's reducers can do it themselves. */
  Optional<Flow> inOrderOfKeys(Relation.Sort sort, long limit) {
    return sorted(sort)
        .filter(
            input ->
                input.join().asWritten()
                    && input.keys().stream().noneMatch(SortKey::descending)
                    && input.keys().stream()
                        .map(SortKey::expression)
                        .toList()
                        .equals(matchOf(input.join()).leftKeys()))
        .map(input -> ordered(input, List.of(), sort.columns(), limit, true));
  }

  /**
   * For a sort of which only the first rows are kept, a join that forms no pair beyond those. That
   * takes the shuffle, so it is not for a large table with keys into a small one.
   */
  Optional<Flow> firstPairs(Relation.Sort sort, long limit) {
    List<Expression> columns =
        List.copyOf(
            new LinkedHashSet<>(Relation.concat(sort.columns(), sort.expressions(any -> true))));
    return sorted(sort)
        .filter(input -> limit != Pass.NO_LIMIT)
        .filter(input -> input.join().asWritten() || mayExplode(input.join()))
        .map(input -> ordered(input, input.keys(), columns, limit, false));
  }

  private boolean mayExplode(Relation.Join join) {
    return (join.kind() == JoinKind.INNER || join.kind() == JoinKind.LEFT)
        && (matchOf(join).keys().isEmpty()
            || estimates.of(join.left()).rows() <= FEW_ROWS
            || estimates.of(join.right()).rows() > FEW_ROWS);
  }

  private Optional<Sorted> sorted(Relation.Sort sort) {
    Map<Expression, Expression> cells =
        sort.input() instanceof Relation.Project project ? project.cells() : Map.of();
    Relation below =
        sort.input() instanceof Relation.Project project ? project.input() : sort.input();
    List<Expression> conditions =
        below instanceof Relation.Filter filter ? filter.conditions() : List.of();
    below = below instanceof Relation.Filter filter ? filter.input() : below;
    if (sort.distinct() || !(below instanceof Relation.Join join)) {
      return Optional.empty();
    }
    List<SortKey> keys =
        sort.keys().stream().map(key -> key.map(each -> symbols.replace(each, cells))).toList();
    return Optional.of(new Sorted(join, conditions, keys, cells));
  }

  private Flow ordered(
      Sorted input, List<SortKey> keys, List<Expression> columns, long limit, boolean withinKey) {
    List<Expression> values =
        columns.stream().map(each -> symbols.replace(each, input.cells())).toList();
    BitSet wanted = symbols.readBy(Relation.concat(values, input.conditions()));
    Prepared prepared = prepare(input.join(), matchOf(input.join()), wanted, false);
    Map<Expression, Expression> positions = Flow.positionsOf(prepared.row());
    UnaryOperator<Expression> resolve = each -> symbols.replace(each, positions);
    Step filter =
        new FilterStep(
            input.conditions().stream().map(resolve).toList(), countsFiltered(input.join()));
    PairOrder order =
        new PairOrder(
            List.of(filter),
            keys.stream().map(key -> key.map(resolve)).toList(),
            values.stream().map(resolve).toList(),
            withinKey,
            limit);
    String description =
        prepared.description()
            + (input.conditions().isEmpty()
                ? ""
                : ", filtered by " + stages.namesIn(input.conditions()))
            + (limit == Pass.NO_LIMIT ? "" : ", forming only the first pairs");
    return Flow.outOf(
        stages,
        stages.add("join", JoinPass.ordered(prepared.rule(), order), prepared.feeds(), description),
        columns);
  }

  private Match matchOf(Relation.Join join) {
    BitSet left = symbols.readBy(join.left().columns());
    BitSet right = symbols.readBy(join.right().columns());
    Match match = new Match(new ArrayList<>(), new ArrayList<>());
    for (Expression condition : join.conditions()) {
      Equality.of(condition, left, right, symbols)
          .ifPresentOrElse(match.keys()::add, () -> match.others().add(condition));
    }
    return match;
  }

  /** If the second side is stored, its rows are its keys and then at least one more cell. */
  private Prepared prepare(Relation.Join join, Match match, BitSet wanted, boolean storesSecond) {
    BitSet carried = symbols.readBy(match.others());
    BitSet ofRight = (BitSet) carried.clone();
    carried.or(wanted);
    BitSet needed = symbols.readBy(join.conditions());
    needed.or(wanted);

    Flow right = planner.apply(join.right(), needed);
    List<Expression> rightCells = right.symbolsAmong(join.kind().pairs() ? carried : ofRight);
    JoinRule.Side second;
    List<Feed> secondFeeds;
    String secondName;
    if (storesSecond) {
      List<Expression> rest =
          rightCells.stream().filter(cell -> !match.rightKeys().contains(cell)).toList();
      rightCells = Relation.concat(match.rightKeys(), Flow.atLeastOne(rest));
      int table = right.store(rightCells);
      List<Expression> stored = columnsAt(rightCells);
      second = new JoinRule.Side(stored.subList(0, match.keys().size()), stored);
      secondFeeds = List.of(Feed.of(table));
      secondName = stages.nameOf(table);
    } else {
      rightCells = Flow.atLeastOne(rightCells);
      secondFeeds = right.feedsFor(Relation.concat(match.rightKeys(), rightCells));
      second = new JoinRule.Side(right.resolve(match.rightKeys()), right.resolve(rightCells));
      secondName = right.description();
    }

    Flow left = planner.apply(join.left(), needed);
    List<Expression> leftCells = Flow.atLeastOne(left.symbolsAmong(carried));
    List<Feed> feeds = new ArrayList<>(left.feedsFor(Relation.concat(match.leftKeys(), leftCells)));
    secondFeeds.forEach(feed -> feeds.add(feed.onSide(1)));
    JoinRule.Side first =
        new JoinRule.Side(left.resolve(match.leftKeys()), left.resolve(leftCells));

    List<Expression> pair = Relation.concat(leftCells, rightCells);
    return new Prepared(
        ruleOf(join.kind(), first, second, match, pair),
        feeds,
        join.kind().pairs() ? pair : Relation.concat(leftCells, join.newColumns()),
        "Read "
            + left.description()
            + "; "
            + actionOf(join.kind())
            + " "
            + secondName
            + describe(match)
            + (storesSecond ? ", in memory if that is small" : ""));
  }

  private static List<Expression> columnsAt(List<Expression> cells) {
    return IntStream.range(0, cells.size())
        .mapToObj(i -> Expression.column(i, cells.get(i).type()))
        .toList();
  }

  private JoinRule ruleOf(
      JoinKind kind,
      JoinRule.Side first,
      JoinRule.Side second,
      Match match,
      List<Expression> pair) {
    BitSet nullsMatch = new BitSet();
    IntStream.range(0, match.keys().size())
        .forEach(i -> nullsMatch.set(i, match.keys().get(i).nullsMatch()));
    Map<Expression, Expression> positions = Flow.positionsOf(pair);
    List<Expression> conditions =
        match.others().stream().map(each -> symbols.replace(each, positions)).toList();
    return new JoinRule(kind, first, second, nullsMatch, conditions, namesOfKeys(match));
  }

  private static String actionOf(JoinKind kind) {
    return switch (kind) {
      case INNER -> "join with";
      case LEFT -> "left join with";
      case FULL -> "full join with";
      case SEMI -> "keep the rows that have a partner in";
      case ANTI -> "keep the rows that have no partner in";
      case MARK -> "note which rows have a partner in";
    };
  }

  private String describe(Match match) {
    return (match.keys().isEmpty() ? " without a key" : " on " + namesOfKeys(match))
        + (match.others().isEmpty()
            ? ""
            : ", with a condition on " + stages.namesIn(match.others()));
  }

  /** It is made of the columns' names, so that a request's spelling does not change the plan. */
  private String namesOfKeys(Match match) {
    return Messages.list(
        match.keys().stream()
            .map(
                key ->
                    Stream.of(key.left(), key.right())
                        .map(
                            side ->
                                side.isConstant()
                                    ? "a constant"
                                    : String.join(" and ", symbols.namesIn(List.of(side))))
                        .distinct()
                        .collect(joining(" = ")))
            .toList());
  }
}
