package howdah.mapreduce.expression;

import howdah.mapreduce.row.Type;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** An immutable tree that the service has parsed and type-checked. */
public final class Expression implements Serializable {
  private static final long serialVersionUID = 1;

  private final Operator operator;
  private final Type type;
  private final Expression[] arguments;
  private final int index;
  private final @Nullable String text;

  private Expression(
      Operator operator, Type type, Expression[] arguments, int index, @Nullable String text) {
    this.operator = operator;
    this.type = type;
    this.arguments = arguments;
    this.index = index;
    this.text = text;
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
    Expression[] moved = new Expression[arguments.length];
    Arrays.setAll(moved, i -> arguments[i].renumbered(position));
    int column = operator == Operator.COLUMN ? position.applyAsInt(index) : index;
    return new Expression(operator, type, moved, column, text);
  }

  /** Whether this is a string that was written in quotes. */
  public boolean isLiteralText() {
    return operator == Operator.LITERAL && type == Type.STRING && text != null;
  }

  /** The text of a literal that is not null. */
  public String literal() {
    return Objects.requireNonNull(text);
  }

  /** Whether any of the arguments is a number, and so all are, nulls aside. */
  boolean hasNumbers() {
    return Arrays.stream(arguments).anyMatch(argument -> argument.type.isNumber());
  }

  @Override
  public boolean equals(@Nullable Object object) {
    if (!(object instanceof Expression)) {
      return false;
    }
    Expression other = (Expression) object;
    return operator == other.operator
        && type == other.type
        && index == other.index
        && Objects.equals(text, other.text)
        && Arrays.equals(arguments, other.arguments);
  }

  @Override
  public int hashCode() {
    return Objects.hash(operator, type, index, text, Arrays.hashCode(arguments));
  }
}
