package howdah.engine.expression;

import static howdah.engine.expression.ScalarFunction.Parameter.ALIKE;
import static howdah.engine.expression.ScalarFunction.Parameter.ANY;
import static howdah.engine.expression.ScalarFunction.Parameter.REGEX;
import static howdah.engine.expression.ScalarFunction.Parameter.TEXT;

import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Functions of JSON text. A list is such text too: an array. */
final class ListFunctions {
  static final List<ScalarFunction> ALL =
      Arrays.asList(
          new ScalarFunction("json_extract(s, '$.a[0]')", TEXT, TEXT)
              .alsoCalled("get_json_object")
              .mayFail()
              .gives(Type.STRING)
              .prepares(ListFunctions::extract),
          step("->(json, key)", true),
          step("->>(json, key)", false),
          new ScalarFunction("cardinality(list)", TEXT)
              .alsoCalled("json_array_length", "jsonb_array_length")
              .mayFail()
              .gives(Type.INTEGER)
              .computes(call -> call.result.setNumber(new ListReader(call.text(0)).count())),
          new ScalarFunction("array(x, ...)", ALIKE)
              .lastIsOptional()
              .lastRepeats()
              .seeingNulls()
              .gives(Type.STRING)
              .prepares(ListFunctions::listOf),
          new ScalarFunction("array_contains(list, x)", TEXT, ANY)
              .seeingNulls()
              .mayFail()
              .gives(Type.BOOLEAN)
              .prepares(arguments -> call -> contains(call, arguments.get(1).type())),
          new ScalarFunction("array_cat(list, other)", TEXT, TEXT)
              .seeingNulls()
              .mayFail()
              .gives(Type.STRING)
              .computes(ListFunctions::concatenate),
          new ScalarFunction("array_to_string(list, separator)", TEXT, TEXT)
              .alsoCalled("array_join")
              .mayFail()
              .gives(Type.STRING)
              .computes(ListFunctions::join),
          new ScalarFunction("string_to_array(s, separator, missing)", TEXT, TEXT, TEXT)
              .lastIsOptional()
              .seeingNulls()
              .gives(Type.STRING)
              .computes(ListFunctions::split),
          new ScalarFunction("regexp_split_to_array(s, 'pattern')", TEXT, REGEX)
              .gives(Type.STRING)
              .prepares(Regex::split));

  private ListFunctions() {}

  private static ScalarFunction.Body extract(List<Expression> arguments) {
    if (arguments.get(1).isLiteralText()) {
      JsonPath path = new JsonPath(JsonPath.stepsOf(arguments.get(1).literal()));
      return call -> path.find(call.text(0), false, call.result);
    }
    return call -> {
      try {
        return new JsonPath(JsonPath.stepsOf(call.text(1))).find(call.text(0), false, call.result);
      } catch (IllegalArgumentException noPath) {
        throw new InvalidValueException(call.text(1), "is no path: " + noPath.getMessage());
      }
    };
  }

  /**
   * A string is an object's key. An integer is a position in an array, from 0 or else from its end.
   */
  private static ScalarFunction step(String usage, boolean asJson) {
    return new ScalarFunction(usage, TEXT, ANY)
        .mayFail()
        .gives(Type.STRING)
        .prepares(
            arguments -> {
              Type key = arguments.get(1).type();
              if (key != Type.STRING && key != Type.INTEGER && key != Type.NULL) {
                throw new IllegalArgumentException(
                    "after the arrow comes a key in 'single quotes', or a position in a list.");
              }
              return call -> {
                String json = call.text(0);
                Object step =
                    key == Type.STRING ? call.text(1) : positionIn(json, call.position(1));
                return new JsonPath(Collections.singletonList(step))
                    .find(json, asJson, call.result);
              };
            });
  }

  private static int positionIn(String json, int given) {
    return given < 0 && json.trim().startsWith("[")
        ? (int) (new ListReader(json).count() + given)
        : given;
  }

  private static ScalarFunction.Body listOf(List<Expression> arguments) {
    return call -> {
      ListWriter list = new ListWriter(call);
      for (int i = 0; i < call.size(); i++) {
        list.addJson(ListWriter.jsonOf(arguments.get(i).type(), call.value(i)));
      }
      return list.end();
    };
  }

  /** As with {@code in}, it is unknown if only a null could be the value. */
  private static Value contains(Call call, Type type) {
    if (call.value(0).isNull()) {
      return call.nothing();
    }
    ListReader list = new ListReader(call.text(0));
    boolean hasNull = false;
    for (Value element = new Value(); list.next(false, element); ) {
      boolean isUnknown = element.isNull() || call.value(1).isNull();
      hasNull |= isUnknown;
      if (!isUnknown
          && call.text(1)
              .equals(
                  type == Type.STRING
                      ? element.text()
                      : Cast.literal(element.text(), type.isNumber() ? Type.DECIMAL : type))) {
        return call.result.setTruth(true);
      }
    }
    return hasNull ? call.nothing() : call.result.setTruth(false);
  }

  /** As in PostgreSQL, a null counts as an empty list beside another. */
  private static Value concatenate(Call call) {
    ListWriter all = new ListWriter(call);
    for (int i = 0; i < call.size(); i++) {
      ListReader list = new ListReader(call.value(i).isNull() ? "null" : call.text(i));
      for (Value element = new Value(); list.next(true, element); ) {
        all.addJson(element.text());
      }
    }
    return call.value(0).isNull() && call.value(1).isNull() ? call.nothing() : all.end();
  }

  private static Value join(Call call) {
    ListReader list = new ListReader(call.text(0));
    Bytes text = call.result.buffer();
    int joined = 0;
    for (Value element = new Value(); list.next(false, element); ) {
      if (!element.isNull()) {
        if (joined++ > 0) {
          call.append(text, call.value(1));
        }
        call.append(text, element);
      }
    }
    return call.result.setText(text);
  }

  /** As in PostgreSQL, a null separator parts all characters, and an empty one none. */
  private static Value split(Call call) {
    if (call.value(0).isNull()) {
      return call.nothing();
    }
    String text = call.text(0);
    String separator = call.value(1).isNull() ? null : call.text(1);
    String missing = call.size() > 2 && !call.value(2).isNull() ? call.text(2) : null;
    ListWriter parts = new ListWriter(call);
    for (int start = 0; !text.isEmpty() && start <= text.length() - (separator == null ? 1 : 0); ) {
      int found =
          separator == null
              ? text.offsetByCodePoints(start, 1)
              : separator.isEmpty() ? -1 : text.indexOf(separator, start);
      String part = text.substring(start, found < 0 ? text.length() : found);
      parts.add(part.equals(missing) ? null : part);
      start = found < 0 ? Integer.MAX_VALUE : found + StringUtils.length(separator);
    }
    return parts.end();
  }
}
