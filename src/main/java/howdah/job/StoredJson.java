package howdah.job;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.commons.io.function.Uncheck;

/** The JSON that a job keeps as text. Howdah wrote it, so it is always valid. */
final class StoredJson {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
          .build();

  private StoredJson() {}

  static ObjectNode parse(String object) {
    return (ObjectNode) Uncheck.get(() -> JSON.readTree(object));
  }

  /** Returns equal text for values that differ only in layout and in the order of fields. */
  static String canonical(JsonNode value) {
    return Uncheck.get(() -> JSON.writeValueAsString(value));
  }
}
