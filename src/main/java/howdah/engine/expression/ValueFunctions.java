package howdah.engine.expression;

import static howdah.engine.expression.ScalarFunction.Parameter.ALIKE;
import static howdah.engine.expression.ScalarFunction.Parameter.ORDERED;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.util.Arrays;
import java.util.List;

/** Functions that choose one of their arguments. */
final class ValueFunctions {
  static final List<ScalarFunction> ALL =
      Arrays.asList(
          new ScalarFunction("coalesce(x, y, ...)", ALIKE)
              .alsoCalled("nvl", "ifnull")
              .lastRepeats()
              .seeingNulls()
              .gives(ValueFunctions::commonType)
              .runsAs(Choice::coalesce),
          new ScalarFunction("nullif(x, y)", ALIKE, ALIKE)
              .seeingNulls()
              .gives(arguments -> arguments.get(0).type())
              .computes(ValueFunctions::nullIf),
          extreme("greatest(x, y, ...)", 1),
          extreme("least(x, y, ...)", -1));

  private ValueFunctions() {}

  /** The arguments already share a type, except for nulls and for integers among decimals. */
  private static Type commonType(List<Expression> arguments) {
    return arguments.stream()
        .map(Expression::type)
        .reduce(Type.NULL, (a, b) -> a == Type.NULL || b == Type.DECIMAL ? b : a);
  }

  private static Value nullIf(Call call) {
    Value value = call.value(0);
    Value unwanted = call.value(1);
    boolean same = !value.isNull() && !unwanted.isNull() && value.compare(unwanted) == 0;
    return same ? call.nothing() : value;
  }

  private static ScalarFunction extreme(String usage, int direction) {
    return new ScalarFunction(usage, ORDERED)
        .lastRepeats()
        .seeingNulls()
        .gives(ValueFunctions::commonType)
        .computes(call -> extreme(call, direction));
  }

  /** As in PostgreSQL, nulls are passed over. */
  private static Value extreme(Call call, int direction) {
    Value best = call.nothing();
    for (int i = 0; i < call.size(); i++) {
      Value value = call.value(i);
      if (!value.isNull() && (best.isNull() || direction * value.compare(best) > 0)) {
        best = value;
      }
    }
    return best;
  }
}
