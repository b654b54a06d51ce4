package howdah.mapreduce.expression;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.Utf8;
import howdah.mapreduce.row.Value;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.BiFunction;

/** Functions of a string or of a date's ISO text. Each gives null for null. */
final class TextFunctions {
  private static final String[] DAY_NAMES = {
    "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"
  };

  private TextFunctions() {}

  static Evaluator compile(Expression expression, Evaluator[] arguments) {
    Evaluator subject = arguments[0];
    BiFunction<Value, Row, Value> function = function(expression, arguments, new Value());
    return row -> {
      Value value = subject.evaluate(row);
      return value.isNull() ? value : function.apply(value, row);
    };
  }

  private static BiFunction<Value, Row, Value> function(
      Expression expression, Evaluator[] arguments, Value result) {
    switch (expression.operator()) {
      case LIKE:
        Like like =
            new Like(literal(expression, 1), arguments.length > 2 ? literal(expression, 2) : "");
        return (text, row) -> Logic.of(like.matches(text.bytes(), text.start(), text.end()));
      case REGEXP_LIKE:
        Pattern pattern = Pattern.compile(literal(expression, 1));
        return (text, row) -> Logic.of(pattern.matcher(text.text()).find());
      case LOWER:
        return (text, row) -> result.setText(text.text().toLowerCase(Locale.ROOT));
      case UPPER:
        return (text, row) -> result.setText(text.text().toUpperCase(Locale.ROOT));
      case LENGTH:
        return (text, row) -> result.setNumber(Utf8.length(text.bytes(), text.start(), text.end()));
      case SUBSTRING:
        return (text, row) -> substring(text, arguments, row, result);
      case YEAR:
        return (date, row) -> result.setNumber(digits(date, 0, 4));
      case MONTH:
        return (date, row) -> result.setNumber(digits(date, 5, 7));
      case DAY:
        return (date, row) -> result.setNumber(digits(date, 8, 10));
      case DAYNAME:
        Value[] names =
            Arrays.stream(DAY_NAMES).map(name -> new Value().setText(name)).toArray(Value[]::new);
        return (date, row) ->
            names[
                LocalDate.of(digits(date, 0, 4), digits(date, 5, 7), digits(date, 8, 10))
                        .getDayOfWeek()
                        .getValue()
                    - 1];
      default:
        throw new IllegalArgumentException("Unknown function " + expression.operator());
    }
  }

  private static String literal(Expression call, int argument) {
    return requireNonNull(call.arguments().get(argument).text());
  }

  /** As in SQL, positions count from 1, and those before it use up the count. */
  private static Value substring(Value text, Evaluator[] arguments, Row row, Value result) {
    Value from = arguments[1].evaluate(row);
    Value count = arguments.length > 2 ? arguments[2].evaluate(row) : null;
    if (from.isNull() || (count != null && count.isNull())) {
      return result.setNull();
    }
    long before = from.number().toSaturatedInt() - 1L;
    long length =
        count == null ? Long.MAX_VALUE : count.number().toSaturatedInt() + Math.min(before, 0);
    int start = Utf8.skip(text.bytes(), text.start(), text.end(), before);
    return result.setText(text.bytes(), start, Utf8.skip(text.bytes(), start, text.end(), length));
  }

  private static int digits(Value date, int from, int to) {
    int number = 0;
    for (int i = date.start() + from; i < date.start() + to; i++) {
      number = number * 10 + (date.bytes()[i] - '0');
    }
    return number;
  }
}
