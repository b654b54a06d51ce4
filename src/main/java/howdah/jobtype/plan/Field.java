package howdah.jobtype.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.engine.spelling.Unicode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.text.Text;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * One field of a JSON object. The same definition checks a value and describes it as JSON Schema,
 * so the two cannot disagree. A null counts as leaving the field out.
 */
public final class Field<T> {
  private final String name;
  private final ObjectNode schema;
  private final BiFunction<String, JsonNode, T> reader;
  private final boolean required;

  private Field(
      String name, ObjectNode schema, BiFunction<String, JsonNode, T> reader, boolean required) {
    this.name = name;
    this.schema = schema;
    this.reader = reader;
    this.required = required;
  }

  private Field(
      String name, String type, String description, BiFunction<String, JsonNode, T> reader) {
    this(
        name,
        JsonNodeFactory.instance.objectNode().put("type", type).put("description", description),
        reader,
        false);
  }

  /** A string, which is normalised to NFC, as the text in datasets is. */
  public static Field<String> text(String name, String description) {
    return new Field<>(name, "string", description, Field::readText);
  }

  public static Field<List<String>> texts(String name, String description) {
    Field<List<String>> field = new Field<>(name, "array", description, Field::readTexts);
    field.schema.putObject("items").put("type", "string");
    return field;
  }

  private static List<String> readTexts(String path, JsonNode value) {
    require(value.isArray(), path, "give a list of strings, such as [\"name\"].");
    return IntStream.range(0, value.size())
        .mapToObj(i -> readText(path + "[" + i + "]", value.get(i)))
        .toList();
  }

  /** An object of strings, whatever its names are. */
  public static Field<SortedMap<String, String>> textsByName(String name, String description) {
    Field<SortedMap<String, String>> field =
        new Field<>(name, "object", description, Field::readTextsByName);
    field.schema.putObject("additionalProperties").put("type", "string");
    return field;
  }

  private static SortedMap<String, String> readTextsByName(String path, JsonNode value) {
    require(value.isObject(), path, "give a JSON object of strings.");
    SortedMap<String, String> texts = new TreeMap<>();
    value.forEachEntry(
        (key, text) -> texts.put(key, readText(path + "." + Messages.shorten(key), text)));
    return texts;
  }

  public static Field<Boolean> flag(String name, String description) {
    return new Field<>(
        name,
        "boolean",
        description,
        (path, value) -> {
          require(value.isBoolean(), path, "give true or false, without quotes.");
          return value.booleanValue();
        });
  }

  public static Field<Long> whole(String name, long least, String description) {
    Field<Long> field =
        new Field<>(
            name,
            "integer",
            description,
            (path, value) -> {
              require(
                  value.canConvertToExactIntegral() && value.doubleValue() >= (double) least,
                  path,
                  "give a whole number of at least " + least + ", without quotes.");
              return value.canConvertToLong() ? value.longValue() : Long.MAX_VALUE;
            });
    field.schema.put("minimum", least);
    return field;
  }

  /** One of an enum's constants, by its name in any case. */
  public static <E extends Enum<E>> Field<E> choice(
      String name, Class<E> type, String description) {
    Map<String, E> choices = new LinkedHashMap<>();
    EnumSet.allOf(type).forEach(each -> choices.put(Text.lower(each.name()), each));
    return choice(name, choices, description);
  }

  /** One of these words, which are in lower case, given in any case. */
  public static Field<String> choice(String name, List<String> words, String description) {
    Map<String, String> choices = new LinkedHashMap<>();
    words.forEach(word -> choices.put(word, word));
    return choice(name, choices, description);
  }

  private static <E> Field<E> choice(String name, Map<String, E> choices, String description) {
    Field<E> field =
        new Field<>(
            name,
            "string",
            description,
            (path, value) -> {
              E choice = choices.get(Text.lower(value.asText()));
              if (choice == null) {
                throw HowdahException.invalid(
                    path,
                    Messages.quote(value.asText())
                        + " is not one of "
                        + String.join(", ", choices.keySet())
                        + ".");
              }
              return choice;
            });
    choices.keySet().forEach(field.schema.putArray("enum")::add);
    return field;
  }

  public static Field<JsonNode> object(String name, String description) {
    return new Field<>(name, "object", description, Field::readObject);
  }

  private static JsonNode readObject(String path, JsonNode value) {
    require(value.isObject(), path, "give a JSON object.");
    return value;
  }

  /** A nested object. It is checked against {@code fields}, and then passed to {@code reader}. */
  public static <T> Field<T> object(
      String name, String description, List<Field<?>> fields, Function<Fields, T> reader) {
    Field<T> field =
        new Field<>(
            name,
            "object",
            description,
            (path, value) -> reader.apply(new Fields(path + ".", readObject(path, value), fields)));
    field.schema.setAll(Fields.schemaOf(fields).<ObjectNode>without("$schema"));
    return field;
  }

  /** Any value, for the caller to judge. */
  public static Field<JsonNode> any(String name, String description) {
    return custom(
        name,
        JsonNodeFactory.instance.objectNode().put("description", description),
        (path, value) -> value);
  }

  /** {@code reader} takes the field's path and value, and must refuse what breaks the schema. */
  public static <T> Field<T> custom(
      String name, ObjectNode schema, BiFunction<String, JsonNode, T> reader) {
    return new Field<>(name, schema, reader, false);
  }

  /** A string that is not normalised, as a file's path must not be. */
  public static Field<String> exactText(String name, String description) {
    return new Field<>(name, "string", description, Field::readExactText);
  }

  /**
   * A copy of this field that must be given. A list must not be empty, unless its schema has its
   * own {@code minItems}.
   */
  public Field<T> required() {
    ObjectNode stricter = schema.deepCopy();
    return new Field<>(
        name,
        schema.has("items") && !schema.has("minItems") ? stricter.put("minItems", 1) : stricter,
        reader,
        true);
  }

  public Field<T> withDefault(Object json) {
    return new Field<>(
        name,
        schema
            .deepCopy()
            .set(
                "default",
                json instanceof JsonNode node ? node : new ObjectMapper().valueToTree(json)),
        reader,
        false);
  }

  public String name() {
    return name;
  }

  public ObjectNode schema() {
    return schema;
  }

  public boolean isRequired() {
    return required;
  }

  Optional<T> read(String path, JsonNode object) {
    JsonNode value = object.hasNonNull(name) ? object.get(name) : schema.get("default");
    if (required
        && (value == null || (value.isArray() && value.size() < schema.path("minItems").asInt()))) {
      throw HowdahException.invalid(path, "it is required. " + schema.get("description").asText());
    }
    return Optional.ofNullable(value).map(given -> reader.apply(path, given));
  }

  public static String readText(String path, JsonNode value) {
    return Unicode.normalize(readExactText(path, value));
  }

  public static String readExactText(String path, JsonNode value) {
    require(
        value.isTextual(),
        path,
        "give a string"
            + (value.isObject() ? ". In YAML, text that starts with a brace needs quotes." : "."));
    String text = value.textValue();
    require(
        Text.storable(text).equals(text),
        path,
        "it may hold neither a NUL character nor half of a surrogate pair.");
    return text;
  }

  private static void require(boolean condition, String path, String message) {
    if (!condition) {
      throw HowdahException.invalid(path, message);
    }
  }
}
