package howdah.jobtype.defined;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.jobtype.plan.Field;
import howdah.jobtype.plan.Fields;
import howdah.sql.relation.Relation;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A parameter of a job type that an owner defines. {@code field} checks the value that a job gives,
 * and returns it in Howdah's spelling: a string, or an array of strings for a list.
 *
 * @param type null if the value is a table's name or an id
 * @param isListed whether the definition has an {@code enum} of the allowed values
 * @param isRestricted whether the definition has an {@code enum} or a {@code pattern}
 */
record Parameter(
    @Nullable Type type,
    Field<JsonNode> field,
    JsonNode example,
    boolean isListed,
    boolean isRestricted) {
  private static final Pattern NAME =
      Pattern.compile("(?!(?i:input|output)$)[A-Za-z][A-Za-z0-9_]{0,62}");

  private static final String TABLE = "table";

  private static final Field<String> TYPE =
      Field.choice(
              "type",
              Relation.concat(Type.spellings(), List.of(TABLE)),
              "A column's type, or table for a table's name or the id of a dataset or a job.")
          .required();
  private static final Field<String> DESCRIPTION =
      Field.text("description", "What it means.").withDefault("");
  private static final Field<Boolean> LIST =
      Field.flag(
              "list",
              "Whether it takes a list of its type, for in (:name) in a query. The other rules hold for each value.")
          .withDefault(false);
  private static final Field<JsonNode> DEFAULT =
      Field.any("default", "Without one it is required. In a query, it may be null.");
  static final Field<JsonNode> ENUM = Field.any("enum", "A list of the values that it may have.");
  static final Field<JsonNode> MINIMUM = Field.any("minimum", "For a number, a date or a time.");
  static final Field<JsonNode> MAXIMUM = Field.any("maximum", "For a number, a date or a time.");
  static final Field<String> PATTERN =
      Field.text("pattern", "An RE2 expression that the whole of a string must match.");
  static final List<Field<?>> FIELDS =
      List.of(TYPE, LIST, DESCRIPTION, DEFAULT, ENUM, MINIMUM, MAXIMUM, PATTERN);

  String name() {
    return field.name();
  }

  boolean isList() {
    return field.schema().has("items");
  }

  static Parameter of(String name, JsonNode definition) {
    String path = "parameters." + Messages.shorten(name);
    if (!NAME.matcher(name).matches()) {
      throw HowdahException.invalid(
          path,
          "a name is a letter and then letters, digits or _, and is neither input nor output.");
    } else if (!definition.isObject()) {
      throw HowdahException.invalid(path, "give an object, such as {\"type\": \"date\"}.");
    }
    Fields given = new Fields(path + ".", definition, FIELDS);
    Type type = given.get(TYPE).equals(TABLE) ? null : Type.spelled(given.get(TYPE));
    ValueRules rules = ValueRules.of(type, given);
    boolean isList = given.get(LIST);
    if (isList && type == null) {
      throw HowdahException.invalid(
          given.path(LIST), "a table cannot be a list. Give each table a parameter of its own.");
    }
    BiFunction<String, JsonNode, JsonNode> reader =
        isList ? rules::checkEach : (place, value) -> TextNode.valueOf(rules.check(place, value));
    Field<JsonNode> field =
        Field.custom(name, isList ? listOf(schemaOf(type, given)) : schemaOf(type, given), reader);
    Optional<JsonNode> fallback = given.find(DEFAULT);
    var unused = fallback.map(value -> reader.apply(given.path(DEFAULT), value));
    if (fallback.isPresent()) {
      field = field.withDefault(fallback.get());
    } else if (!definition.has("default") || type == null) {
      field = field.required();
    }
    JsonNode one =
        given
            .find(ENUM)
            .map(list -> list.get(0))
            .or(() -> given.find(MINIMUM))
            .orElse(exampleOf(type));
    JsonNode example =
        fallback.orElse(isList ? JsonNodeFactory.instance.arrayNode().add(one) : one);
    return new Parameter(
        type,
        field,
        example,
        !rules.choices().isEmpty(),
        !rules.choices().isEmpty() || rules.pattern() != null);
  }

  private static ObjectNode schemaOf(@Nullable Type type, Fields given) {
    String json =
        type == Type.INTEGER
            ? "integer"
            : type == Type.DECIMAL ? "number" : type == Type.BOOLEAN ? "boolean" : "string";
    String kind =
        type == null
            ? "A table's name, or the id of a dataset or a job."
            : StringUtils.capitalize(type.noun()) + ".";
    ObjectNode schema = JsonNodeFactory.instance.objectNode().put("type", json);
    schema.put("description", StringUtils.defaultIfEmpty(given.get(DESCRIPTION), kind));
    if (type == Type.DATE || type == Type.TIMESTAMPTZ) {
      schema.put("format", type == Type.DATE ? "date" : "date-time");
    }
    given.find(ENUM).ifPresent(choices -> schema.set("enum", choices));
    given
        .find(MINIMUM)
        .ifPresent(least -> schema.set(least.isNumber() ? "minimum" : "formatMinimum", least));
    given
        .find(MAXIMUM)
        .ifPresent(most -> schema.set(most.isNumber() ? "maximum" : "formatMaximum", most));
    given.find(PATTERN).ifPresent(pattern -> schema.put("pattern", "^(?:" + pattern + ")$"));
    return schema;
  }

  private static ObjectNode listOf(ObjectNode item) {
    ObjectNode list = JsonNodeFactory.instance.objectNode().put("type", "array").put("minItems", 0);
    list.set("description", item.remove("description"));
    return list.set("items", item);
  }

  private static JsonNode exampleOf(@Nullable Type type) {
    JsonNodeFactory json = JsonNodeFactory.instance;
    if (type == null || type == Type.STRING) {
      return json.textNode(type == null ? "ds_PASTE_THE_OTHER_ID_HERE" : "text");
    }
    return type.isNumber()
        ? json.numberNode(1)
        : type == Type.BOOLEAN ? json.booleanNode(true) : json.textNode(type.example());
  }
}
