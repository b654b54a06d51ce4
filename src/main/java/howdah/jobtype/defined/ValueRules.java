package howdah.jobtype.defined;

import static howdah.jobtype.defined.Parameter.ENUM;
import static howdah.jobtype.defined.Parameter.MAXIMUM;
import static howdah.jobtype.defined.Parameter.MINIMUM;
import static howdah.jobtype.defined.Parameter.PATTERN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.re2j.Pattern;
import howdah.engine.expression.Cast;
import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.jobtype.plan.Field;
import howdah.jobtype.plan.Fields;
import howdah.sql.binding.Patterns;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The rules for a parameter's value. Bounds and choices are in Howdah's spelling of the type. */
record ValueRules(
    @Nullable Type type,
    List<String> choices,
    @Nullable String least,
    @Nullable String most,
    @Nullable Pattern pattern) {
  static ValueRules of(@Nullable Type type, Fields given) {
    for (Field<?> rule : List.of(MINIMUM, MAXIMUM, PATTERN)) {
      boolean applies =
          rule.equals(PATTERN)
              ? type == Type.STRING
              : type != null && (type.isNumber() || type.isTemporal());
      if (!applies && given.find(rule).isPresent()) {
        throw HowdahException.invalid(given.path(rule), "it does not apply to this type.");
      }
    }
    given.find(PATTERN).ifPresent(pattern -> Patterns.check(given.path(PATTERN), pattern));
    Function<Field<JsonNode>, @Nullable String> bound =
        field -> given.find(field).map(value -> spell(type, given.path(field), value)).orElse(null);
    ValueRules open =
        new ValueRules(
            type,
            List.of(),
            bound.apply(MINIMUM),
            bound.apply(MAXIMUM),
            given.find(PATTERN).map(Pattern::compile).orElse(null));
    given.find(MAXIMUM).ifPresent(most -> open.check(given.path(MAXIMUM), most));
    Optional<JsonNode> choices = given.find(ENUM);
    if (choices.isPresent() && (!choices.get().isArray() || choices.get().isEmpty())) {
      throw HowdahException.invalid(given.path(ENUM), "give a list of at least one value.");
    }
    List<String> spelled =
        choices.stream()
            .flatMap(JsonNode::valueStream)
            .map(each -> open.check(given.path(ENUM), each))
            .toList();
    return new ValueRules(type, spelled, open.least, open.most, open.pattern);
  }

  JsonNode checkEach(String path, JsonNode given) {
    if (!given.isArray()) {
      throw HowdahException.invalid(path, "give a list in square brackets, even of one value.");
    }
    ArrayNode values = JsonNodeFactory.instance.arrayNode();
    given.forEach(each -> values.add(check(path + "[" + values.size() + "]", each)));
    return values;
  }

  String check(String path, JsonNode given) {
    String value = spell(type, path, given);
    String problem = "";
    if (!choices.isEmpty() && !choices.contains(value)) {
      problem = "is not one of " + Messages.list(choices);
    } else if (least != null && compare(value, least) < 0) {
      problem = "is below the minimum of " + least;
    } else if (most != null && compare(value, most) > 0) {
      problem = "is above the maximum of " + most;
    } else if (pattern != null && !pattern.matches(value)) {
      problem = "does not match the pattern " + Messages.quote(pattern.pattern()) + " as a whole";
    }
    if (!problem.isEmpty()) {
      throw HowdahException.invalid(path, Messages.quote(value) + " " + problem + ".");
    }
    return value;
  }

  private int compare(String value, String bound) {
    return type != null && type.isNumber()
        ? new BigDecimal(value).compareTo(new BigDecimal(bound))
        : StringUtils.removeEnd(value, "Z").compareTo(StringUtils.removeEnd(bound, "Z"));
  }

  private static String spell(@Nullable Type type, String path, JsonNode given) {
    if (type == null || type == Type.STRING) {
      return Field.readText(path, given);
    } else if (type.isNumber()) {
      return spellNumber(type, path, given);
    }
    boolean rightKind = type == Type.BOOLEAN ? given.isBoolean() : given.isTextual();
    String spelling = rightKind ? Cast.literal(given.asText(), type) : null;
    if (spelling == null) {
      throw HowdahException.invalid(
          path,
          "%s is not %s. Write one as %s."
              .formatted(
                  Messages.quote(given.asText()),
                  type.noun(),
                  type == Type.BOOLEAN
                      ? "true or false, without quotes"
                      : '"' + type.example() + '"'));
    }
    return type == Type.TIMESTAMPTZ ? spelling + "Z" : spelling;
  }

  private static String spellNumber(Type type, String path, JsonNode given) {
    BigDecimal number = given.decimalValue().stripTrailingZeros();
    if (!given.isNumber() || (type == Type.INTEGER && number.scale() > 0)) {
      throw HowdahException.invalid(
          path,
          "give " + (type == Type.INTEGER ? "a whole number" : "a number") + ", without quotes.");
    } else if (!Decimal.mayBeGiven(number)) {
      throw HowdahException.invalid(
          path, "a number may have at most " + Decimal.MOST_GIVEN_DIGITS + " digits.");
    }
    return number.toPlainString();
  }
}
