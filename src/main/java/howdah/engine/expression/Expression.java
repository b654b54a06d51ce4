package howdah.engine.expression;

import howdah.engine.value.Type;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An immutable tree that the service has parsed and type-checked. */
public final class Expression implements Serializable {
  private static final long serialVersionUID = 1;

  /** Tasks recurse through an expression, on stacks of the default size. */
  public static final int MOST_DEPTH = 600;

  public static final Expression NULL = literal(null, Type.NULL);

  private final Operator operator;
  private final Type type;
  private final Expression[] arguments;
  private final int index;
  private final @Nullable String text;
  private final long size;
  private final int depth;
  private final boolean constant;

  /** It is only for messages, and no part of what the expression equals. */
  private final @Nullable Place place;

  private Expression(
      Operator operator, Type type, Expression[] arguments, int index, @Nullable String text) {
    this(operator, type, arguments, index, text, null);
  }

  private Expression(
      Operator operator,
      Type type,
      Expression[] arguments,
      int index,
      @Nullable String text,
      @Nullable Place place) {
    this.place = place;
    this.operator = operator;
    this.type = type;
    this.arguments = arguments;
    this.index = index;
    this.text = text;
    long nodes = 1;
    int deepest = 0;
    boolean readsNoColumn = operator != Operator.COLUMN;
    for (Expression argument : arguments) {
      nodes += argument.size;
      deepest = Math.max(deepest, argument.depth);
      readsNoColumn &= argument.constant;
    }
    size = nodes;
    depth = deepest + 1;
    constant = readsNoColumn;
  }

  public static Expression column(int index, Type type) {
    return new Expression(Operator.COLUMN, type, new Expression[0], index, null);
  }

  public static Expression literal(@Nullable String text, Type type) {
    return new Expression(Operator.LITERAL, type, new Expression[0], 0, text);
  }

  public static Expression of(Operator operator, Type type, List<Expression> arguments) {
    return new Expression(operator, type, arguments.toArray(new Expression[0]), 0, null);
  }

  /** A condition, such as a comparison. */
  public static Expression test(Operator operator, Expression... arguments) {
    return of(operator, Type.BOOLEAN, Arrays.asList(arguments));
  }

  public static Expression integer(long value) {
    return literal(Long.toString(value), Type.INTEGER);
  }

  public static Expression truth(boolean value) {
    return literal(Boolean.toString(value), Type.BOOLEAN);
  }

  /** A call of a function whose parameters these arguments are known to fit. */
  public static Expression call(String function, Expression... arguments) {
    return ScalarFunctions.of(function, arguments.length).call(Arrays.asList(arguments));
  }

  static Expression call(String function, Type type, List<Expression> arguments) {
    return new Expression(Operator.CALL, type, arguments.toArray(new Expression[0]), 0, function);
  }

  public Operator operator() {
    return operator;
  }

  public Type type() {
    return type;
  }

  public List<Expression> arguments() {
    return Collections.unmodifiableList(Arrays.asList(arguments));
  }

  public int index() {
    return index;
  }

  public @Nullable String text() {
    return text;
  }

  /** The number of nodes. A shared subexpression is counted each time that it is used. */
  public long size() {
    return size;
  }

  public int depth() {
    return depth;
  }

  /** Whether this expression reads no column. */
  public boolean isConstant() {
    return constant;
  }

  public boolean isColumn() {
    return operator == Operator.COLUMN;
  }

  /** Whether some row could make this fail the job, so that it matters which rows reach it. */
  public boolean canFail() {
    boolean risky =
        operator == Operator.ONLY
            || (operator == Operator.CAST && arguments().get(0).type() == Type.STRING)
            || (operator == Operator.CALL && function().canFail());
    return (risky && !isConstant()) || arguments().stream().anyMatch(Expression::canFail);
  }

  /** Whether this expression is null whenever its argument at the given index is null. */
  public boolean passesOnNullOf(int argument) {
    switch (operator) {
      case CALL:
        return !function().seesNulls();
      case IN:
      case BETWEEN:
        return argument == 0;
      case AND:
      case OR:
      case IS_NULL:
      case IS_TRUE:
      case NOT_DISTINCT:
      case CASE:
      case CASE_OF:
      case ONLY:
        return false;
      default:
        return true;
    }
  }

  public void forEachColumn(IntConsumer action) {
    if (operator == Operator.COLUMN) {
      action.accept(index);
    }
    for (Expression argument : arguments) {
      argument.forEachColumn(action);
    }
  }

  /** The same expression over columns in other positions. */
  public Expression renumbered(IntUnaryOperator position) {
    return replacing(column -> column(position.applyAsInt(column.index), column.type));
  }

  /** The same expression, with another in place of each column. */
  public Expression replacing(UnaryOperator<Expression> column) {
    if (constant || isColumn()) {
      return constant ? this : column.apply(this);
    }
    Expression[] replaced = new Expression[arguments.length];
    for (int i = 0; i < replaced.length; i++) {
      replaced[i] = arguments[i].replacing(column);
    }
    return new Expression(operator, type, replaced, index, text, place);
  }

  /** The same expression, with this place for each of its operations that has none yet. */
  public Expression at(Place written) {
    if (place != null || arguments.length == 0) {
      return this;
    }
    Expression[] placed = new Expression[arguments.length];
    Arrays.setAll(placed, i -> arguments[i].at(written));
    return new Expression(operator, type, placed, index, text, written);
  }

  @Nullable Place place() {
    return place;
  }

  /** The function that this calls. */
  public ScalarFunction function() {
    return ScalarFunctions.of(literal(), arguments.length);
  }

  /** Whether this is a string that was written in quotes. */
  public boolean isLiteralText() {
    return operator == Operator.LITERAL && type == Type.STRING && text != null;
  }

  /** The text of a literal that is not null. */
  public String literal() {
    return Objects.requireNonNull(text);
  }

  @Override
  public boolean equals(@Nullable Object object) {
    if (!(object instanceof Expression)) {
      return false;
    }
    Expression other = (Expression) object;
    return size == other.size
        && operator == other.operator
        && type == other.type
        && index == other.index
        && Objects.equals(text, other.text)
        && Arrays.equals(arguments, other.arguments);
  }

  @Override
  public int hashCode() {
    return isColumn() ? index : Objects.hash(operator, type, text, Arrays.hashCode(arguments));
  }
}
