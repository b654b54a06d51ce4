package howdah.jobtype.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A JSON object that has been checked against its {@link Field}s. */
public final class Fields {
  /** The top-level fields of a job's request, which users put in {@code params} by mistake. */
  private static final Set<String> BESIDE_PARAMS =
      Set.of(
          "input",
          "asOf",
          "engine",
          "reuse",
          "timeoutSeconds",
          "expiresAfterSeconds",
          "output",
          "labels",
          "notify");

  private final String prefix;
  private final JsonNode object;

  /** {@code prefix}, such as {@code params.}, starts each field's path in error messages. */
  public Fields(String prefix, JsonNode object, List<Field<?>> fields) {
    this.prefix = prefix;
    this.object = object;
    List<String> names = fields.stream().map(Field::name).toList();
    for (Map.Entry<String, JsonNode> given : object.properties()) {
      if (!names.contains(given.getKey())) {
        throw HowdahException.invalid(
            prefix + Messages.shorten(given.getKey()),
            prefix.equals("params.") && BESIDE_PARAMS.contains(given.getKey())
                ? "this belongs beside params, and not inside it."
                : "there is no such field." + Messages.suggest(given.getKey(), names));
      }
    }
    fields.forEach(this::find);
  }

  public static ObjectNode schemaOf(List<Field<?>> fields) {
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    schema
        .put("$schema", "https://json-schema.org/draft/2020-12/schema")
        .put("type", "object")
        .put("additionalProperties", false);
    ObjectNode properties = schema.putObject("properties");
    ArrayNode required = schema.putArray("required");
    for (Field<?> field : fields) {
      properties.set(field.name(), field.schema());
      if (field.isRequired()) {
        required.add(field.name());
      }
    }
    return schema;
  }

  public <T> Optional<T> find(Field<T> field) {
    return field.read(path(field), object);
  }

  /** For a field that is required or has a default. */
  public <T> T get(Field<T> field) {
    return find(field).orElseThrow();
  }

  public String path(Field<?> field) {
    return prefix + field.name();
  }
}
