package howdah.sql.relation;

import howdah.engine.expression.Expression;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What all the steps of making one plan share: its symbols, its moment, and the bound on the work.
 */
public final class Symbols {
  /** Creating something costs more steps than reading it, so that the steps bound memory too. */
  private static final int STEPS_PER_SYMBOL = 100;

  private static final int STEPS_PER_NEW_NODE = 8;

  /** A task holds each pattern compiled. */
  private static final int MOST_PATTERNS = 100;

  private final List<String> names = new ArrayList<>();
  private final Set<String> patterns = new HashSet<>();
  private final String path;
  private final long mostSteps;
  private final Instant asOf;
  private long steps;

  /** {@code path} is the request's parameter to blame if planning exceeds {@code mostSteps}. */
  public Symbols(String path, long mostSteps, Instant asOf) {
    this.asOf = asOf;
    this.path = path;
    this.mostSteps = mostSteps;
  }

  /** What the plan takes for the present. */
  public Instant asOf() {
    return asOf;
  }

  /** The name is only for descriptions and messages. */
  public Expression create(String name, Type type) {
    spend(STEPS_PER_SYMBOL);
    names.add(name);
    return Expression.column(names.size() - 1, type);
  }

  /** A new symbol for an expression's value, named after the first column that it reads. */
  public Expression createFor(Expression value) {
    return create(namesIn(List.of(value)).stream().findFirst().orElse("a constant"), value.type());
  }

  /** The names of the columns that the expressions read, each once. */
  public List<String> namesIn(Collection<Expression> expressions) {
    Set<String> found = new LinkedHashSet<>();
    expressions.forEach(each -> each.forEachColumn(symbol -> found.add(names.get(symbol))));
    return List.copyOf(found);
  }

  /**
   * Counts work. A clock would do instead, but then a job that was accepted could be refused when
   * it is planned again on a busy replica.
   */
  public void spend(long more) {
    steps += more;
    if (steps > mostSteps) {
      throw tooLarge(mostSteps + " steps of planning");
    }
  }

  /** Counts the regular expression that is written at this place, once however often it is read. */
  public void countPattern(String field, int position) {
    patterns.add(field + ":" + position);
    if (patterns.size() > MOST_PATTERNS) {
      throw HowdahException.overLimit(
          field, "the job is over the limit of " + MOST_PATTERNS + " patterns. Join some with |.");
    }
  }

  public HowdahException tooLarge(String limit) {
    return HowdahException.overLimit(
        path,
        "the statement is over the limit of "
            + limit
            + ". Make a part of it a job of its own, and name that job among the tables.");
  }

  /** The numbers of the symbols that the expressions read. */
  public BitSet readBy(Collection<Expression> expressions) {
    BitSet read = new BitSet();
    for (Expression each : expressions) {
      spend(each.size());
      each.forEachColumn(read::set);
    }
    return read;
  }

  /** Whether the expression reads only symbols in {@code allowed}. */
  public boolean readsOnly(Expression expression, BitSet allowed) {
    spend(expression.size());
    boolean[] within = {true};
    expression.forEachColumn(symbol -> within[0] &= allowed.get(symbol));
    return within[0];
  }

  /** The expression, with each symbol that the map has replaced by its value there. */
  public Expression replace(Expression expression, Map<Expression, Expression> values) {
    spend(STEPS_PER_NEW_NODE * expression.size());
    return expression.replacing(symbol -> values.getOrDefault(symbol, symbol));
  }

  /** Makes {@code rows} a {@link Relation.Shared}, unless they depend on an outer row. */
  public Relation sharedIfUncorrelated(Relation rows) {
    return freeIn(rows).isEmpty() ? rows.shared() : rows;
  }

  /** The symbols that a relation reads but does not make, as a correlated subquery does. */
  public BitSet freeIn(Relation relation) {
    BitSet read = new BitSet();
    BitSet made = new BitSet();
    Deque<Relation> remaining = new ArrayDeque<>(List.of(relation));
    while (!remaining.isEmpty()) {
      Relation next = remaining.pop();
      read.or(readBy(next.expressions(symbol -> true)));
      made.or(readBy(next.newColumns()));
      remaining.addAll(next.inputs());
      spend(1);
    }
    read.andNot(made);
    return read;
  }
}
