package howdah.engine.expression;

import static howdah.engine.expression.ScalarFunction.Parameter.ANY;
import static howdah.engine.expression.ScalarFunction.Parameter.DATE;
import static howdah.engine.expression.ScalarFunction.Parameter.LITERAL;
import static howdah.engine.expression.ScalarFunction.Parameter.NUMBER;
import static howdah.engine.expression.ScalarFunction.Parameter.TEXT;

import howdah.engine.spelling.NumberTemplate;
import howdah.engine.spelling.TemplateReader;
import howdah.engine.spelling.TimeTemplate;
import howdah.engine.value.TimeFormat;
import howdah.engine.value.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** Functions that write and read numbers and times by a pattern. */
final class FormatFunctions {
  private static final int LONGEST_PATTERN = 200;

  static final List<ScalarFunction> ALL =
      Arrays.asList(
          new ScalarFunction("to_char(x, 'template')", ANY, LITERAL)
              .gives(Type.STRING)
              .prepares(FormatFunctions::write),
          new ScalarFunction("to_number(s, 'template')", TEXT, LITERAL)
              .mayFail()
              .gives(Type.DECIMAL)
              .prepares(FormatFunctions::readNumber),
          readingTime("to_date(s, 'template')", Type.DATE),
          readingTime("to_timestamp(s, 'template')", Type.TIMESTAMPTZ),
          new ScalarFunction("date_format(t, 'pattern')", DATE, LITERAL)
              .gives(Type.STRING)
              .prepares(arguments -> byJavaPattern(patternIn(arguments), call -> call.value(0))),
          new ScalarFunction("from_unixtime(seconds, 'pattern')", NUMBER, LITERAL)
              .lastIsOptional()
              .mayFail()
              .gives(Type.STRING)
              .prepares(
                  arguments ->
                      byJavaPattern(
                          arguments.size() > 1 ? patternIn(arguments) : "yyyy-MM-dd HH:mm:ss",
                          call ->
                              IntervalFunctions.moment(
                                  call, call.number(0).setScale(0, RoundingMode.DOWN)))));

  private FormatFunctions() {}

  private static String patternIn(List<Expression> arguments) {
    String pattern = arguments.get(1).literal();
    if (pattern.length() > LONGEST_PATTERN) {
      throw new IllegalArgumentException(
          "a pattern may have at most " + LONGEST_PATTERN + " characters.");
    }
    return pattern;
  }

  private static ScalarFunction.Body write(List<Expression> arguments) {
    Type type = arguments.get(0).type();
    if (type.isNumber()) {
      NumberTemplate template = new NumberTemplate(patternIn(arguments));
      return call -> call.result.setText(template.write(call.number(0)));
    } else if (!type.isTemporal() && type != Type.NULL) {
      throw new IllegalArgumentException(
          type == Type.INTERVAL
              ? "to_char of an interval is not supported. Take its parts with extract, or cast it to a string."
              : "to_char takes a number, a date or a time. Cast other values to one of those first.");
    }
    TimeTemplate template = new TimeTemplate(patternIn(arguments), type);
    return call -> call.result.setText(template.write(TimeFormat.moment(call.value(0))));
  }

  private static ScalarFunction.Body readNumber(List<Expression> arguments) {
    NumberTemplate template = new NumberTemplate(patternIn(arguments));
    return call -> {
      BigDecimal number = template.read(call.text(0));
      if (number == null) {
        throw misfit(call, arguments);
      }
      return call.give(number);
    };
  }

  private static ScalarFunction readingTime(String usage, Type type) {
    return new ScalarFunction(usage, TEXT, LITERAL)
        .mayFail()
        .gives(type)
        .prepares(
            arguments -> {
              TemplateReader reader =
                  new TemplateReader(new TimeTemplate(patternIn(arguments), type));
              return call -> {
                LocalDateTime moment = reader.read(call.text(0));
                if (moment == null || !TimeFormat.canHold(moment)) {
                  throw misfit(call, arguments);
                }
                return TimeFormat.set(call.result, moment, type);
              };
            });
  }

  private static InvalidValueException misfit(Call call, List<Expression> arguments) {
    return new InvalidValueException(
        call.text(0), "does not fit the template '" + arguments.get(1).literal() + "'.");
  }

  private static ScalarFunction.Body byJavaPattern(String pattern, ScalarFunction.Body time) {
    String letters = pattern.replaceAll("'[^']*'", "");
    if (StringUtils.containsAny(letters, "%YwWuec")) {
      throw new IllegalArgumentException(
          "the pattern is java.time's, such as 'yyyy-MM-dd HH:mm', without %, Y, w, W, u, e or c, on which engines differ. For weeks, write to_char(t, 'IYYY-IW').");
    }
    DateTimeFormatter formatter =
        DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(ZoneId.of("UTC"));
    Function<LocalDateTime, String> writing =
        moment -> formatter.format(moment.toInstant(ZoneOffset.UTC));
    return call -> {
      try {
        return call.result.setText(writing.apply(TimeFormat.moment(time.apply(call))));
      } catch (DateTimeException e) {
        throw new InvalidValueException(
            call.text(0), "cannot be written by the pattern '" + pattern + "'.");
      }
    };
  }
}
