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
import howdah.engine.sort.SortKey;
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
   * A right side estimated at no more than this is stored before the join, to see whether it fits
   * in memory. This is not a setting, so that every replica makes the same plan.
   */
  private static final double WORTH_STORING_BYTES = 1L << 30;

  /** Each branch of an {@code or} that gives a key takes an index of its own. */
  private static final int MOST_ALTERNATIVES = 16;

  private static final int BYTES_PER_CELL = 10;

  private final Stages stages;
  private final Symbols symbols;
  private final Estimates estimates;
  private final Needs needs;
  private final BiFunction<Relation, BitSet, Flow> planner;

  /**
   * A join's conditions: those that are keys, and the rest. With {@code anyOne}, a pair needs only
   * one equal key.
   */
  private record Match(List<Equality> keys, boolean anyOne, List<Expression> others) {
    List<Expression> leftKeys() {
      return keys.stream().map(Equality::left).toList();
    }

    List<Expression> rightKeys() {
      return keys.stream().map(Equality::right).toList();
    }
  }

  /** A join with both its sides planned. {@code row} has the symbols that the join writes. */
  private record Prepared(
      JoinRule rule,
      boolean storesSecond,
      List<Feed> feeds,
      List<Expression> row,
      String description) {}

  /**
   * A join below a sort, with only {@code filters} (lowest first) and a projection ({@code cells})
   * between them. {@code keys} are the sort's keys, rewritten over the join's columns.
   */
  private record SortedJoin(
      Relation.Join join,
      List<Relation.FixedFilter> filters,
      List<SortKey> keys,
      Map<Expression, Expression> cells) {}

  Joins(
      Stages stages, Estimates estimates, Needs needs, BiFunction<Relation, BitSet, Flow> planner) {
    this.needs = needs;
    this.stages = stages;
    this.estimates = estimates;
    this.planner = planner;
    symbols = stages.symbols;
  }

  Flow flowOf(Relation.Join join, BitSet wanted) {
    Prepared prepared = prepare(join, wanted);
    Pass pass = new JoinPass(prepared.rule(), null, prepared.storesSecond());
    return Flow.outOf(
        stages, stages.add("join", pass, prepared.feeds(), prepared.description()), prepared.row());
  }

  /**
   * Plans the join below {@code sort} so that it forms only pairs that could be among the first. It
   * is empty if there is no such join, or no limit.
   */
  Optional<Flow> firstPairsFor(Relation.Sort sort, long limit) {
    List<Expression> columns =
        List.copyOf(
            new LinkedHashSet<>(Relation.concat(sort.columns(), sort.expressions(any -> true))));
    return sortedJoinIn(sort)
        .filter(
            input ->
                limit != Pass.NO_LIMIT
                    && input.join().kind().pairs()
                    && input.join().kind() != JoinKind.FULL)
        .map(input -> addStage(input, columns, limit));
  }

  private Optional<SortedJoin> sortedJoinIn(Relation.Sort sort) {
    Map<Expression, Expression> cells =
        sort.input() instanceof Relation.Project project ? project.cells() : Map.of();
    Relation below =
        sort.input() instanceof Relation.Project project ? project.input() : sort.input();
    List<Relation.FixedFilter> filters = new ArrayList<>();
    for (;
        below instanceof Relation.Filter || below instanceof Relation.FixedFilter;
        below = below.inputs().get(0)) {
      filters.add(
          0,
          below instanceof Relation.FixedFilter fixed
              ? fixed
              : new Relation.FixedFilter(
                  below.inputs().get(0), below.expressions(any -> true), false));
    }
    if (sort.distinct() || !(below instanceof Relation.Join join)) {
      return Optional.empty();
    }
    List<SortKey> keys =
        sort.keys().stream().map(key -> key.map(each -> symbols.replace(each, cells))).toList();
    return Optional.of(new SortedJoin(join, filters, keys, cells));
  }

  private Flow addStage(SortedJoin input, List<Expression> columns, long limit) {
    List<Expression> values =
        columns.stream().map(each -> symbols.replace(each, input.cells())).toList();
    List<Expression> conditions =
        input.filters().stream().flatMap(filter -> filter.conditions().stream()).toList();
    BitSet wanted = symbols.readBy(Relation.concat(values, conditions));
    Prepared prepared = prepare(input.join(), wanted);
    Map<Expression, Expression> positions = Flow.positionsOf(prepared.row());
    UnaryOperator<Expression> resolve = each -> symbols.replace(each, positions);
    PairOrder order =
        new PairOrder(
            input.filters().stream()
                .<Step>map(
                    filter ->
                        new FilterStep(
                            filter.conditions().stream().map(resolve).toList(), filter.counted()))
                .toList(),
            input.keys().stream().map(key -> key.map(resolve)).toList(),
            values.stream().map(resolve).toList(),
            limit);
    String description =
        prepared.description()
            + (conditions.isEmpty() ? "" : ", filtered by " + stages.namesIn(conditions))
            + ", forming only the first pairs";
    return Flow.outOf(
        stages,
        stages.add(
            "join",
            new JoinPass(prepared.rule(), order, prepared.storesSecond()),
            prepared.feeds(),
            description),
        columns);
  }

  private Match matchOf(Relation.Join join) {
    BitSet left = symbols.readBy(join.left().columns());
    BitSet right = symbols.readBy(join.right().columns());
    Match match = new Match(new ArrayList<>(), false, new ArrayList<>());
    for (Expression condition : join.conditions()) {
      Equality.of(condition, left, right, symbols)
          .ifPresentOrElse(match.keys()::add, () -> match.others().add(condition));
    }
    return !match.keys().isEmpty()
        ? match
        : match.others().stream()
            .map(condition -> Equality.alternativesIn(condition, left, right, symbols))
            .filter(keys -> !keys.isEmpty() && keys.size() <= MOST_ALTERNATIVES)
            .findFirst()
            .map(keys -> new Match(keys, true, match.others()))
            .orElse(match);
  }

  /** Whether to store the right side before the join, to see if it fits in memory. */
  private boolean storesSecond(Relation.Join join, Match match, BitSet wanted) {
    long cells =
        match.keys().size()
            + join.right().columns().stream().filter(each -> wanted.get(each.index())).count();
    boolean mayFit =
        estimates.of(join.right()).rows() * (double) (cells * BYTES_PER_CELL)
            <= WORTH_STORING_BYTES;
    return join.kind() == JoinKind.KEY_FILTER
        || (mayFit && join.kind() != JoinKind.FULL && !match.anyOne());
  }

  private Prepared prepare(Relation.Join join, BitSet wanted) {
    Match match = matchOf(join);
    boolean storesSecond = storesSecond(join, match, wanted);
    BitSet carried = symbols.readBy(match.others());
    BitSet ofRight = (BitSet) carried.clone();
    carried.or(wanted);
    BitSet needed = needs.below(join, wanted);

    Flow right = planner.apply(join.right(), needed);
    List<Expression> rightCells = right.symbolsAmong(join.kind().pairs() ? carried : ofRight);
    JoinRule.Side second;
    List<Feed> secondFeeds;
    String secondName;
    if (storesSecond) {
      List<Expression> rest =
          rightCells.stream().filter(cell -> !match.rightKeys().contains(cell)).toList();
      rightCells = Flow.atLeastOne(Relation.concat(match.rightKeys(), rest));
      int table = right.store(rightCells);
      second = JoinRule.Side.stored(columnsAt(rightCells), match.keys().size());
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
        storesSecond,
        feeds,
        join.kind().pairs() ? pair : Relation.concat(leftCells, join.newColumns()),
        "Read "
            + left.description()
            + "; "
            + actionOf(join.kind())
            + " "
            + secondName
            + describe(match)
            + (join.kind() == JoinKind.KEY_FILTER
                ? ", if that is small"
                : storesSecond ? ", in memory if that is small" : ""));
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
    return new JoinRule(
        kind,
        first,
        second,
        new JoinRule.Keys(nullsMatch, match.anyOne(), namesOfKeys(match)),
        conditions);
  }

  private static String actionOf(JoinKind kind) {
    return switch (kind) {
      case INNER -> "join with";
      case LEFT -> "left join with";
      case FULL -> "full join with";
      case SEMI, KEY_FILTER -> "keep the rows that have a partner in";
      case ANTI -> "keep the rows that have no partner in";
      case MARK -> "note which rows have a partner in";
    };
  }

  private String describe(Match match) {
    return (match.keys().isEmpty()
            ? " without a key"
            : (match.anyOne() ? " on any of " : " on ") + namesOfKeys(match))
        + (match.others().isEmpty()
            ? ""
            : ", with a condition on " + stages.namesIn(match.others()));
  }

  /** Uses the columns' own names, so that a request's spelling does not change the plan. */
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
