package howdah.dataset;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.text.Text;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestQuery;

/**
 * Reads the {@code options} of a table that follows a folder, which are those of an upload as a
 * JSON object.
 */
final class FolderOptions {
  private static final Set<String> OF_DATASETS =
      Set.of("name", "from", "path", "label", "expiresAfterSeconds");

  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .visibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .enable(
              DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY,
              DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.SKIP, Nulls.FAIL))
          .build();

  private FolderOptions() {}

  static UploadParameters of(String path, JsonNode options) {
    List<String> known =
        Stream.of(UploadParameters.class.getDeclaredFields())
            .filter(field -> field.isAnnotationPresent(RestQuery.class))
            .map(Field::getName)
            .filter(name -> !OF_DATASETS.contains(name))
            .toList();
    UploadParameters parameters = new UploadParameters();
    options.forEachEntry(
        (name, value) -> {
          String field = "options." + Messages.shorten(name);
          if (!known.contains(name)) {
            throw HowdahException.invalid(
                field, "there is no such option." + Messages.suggest(name, known));
          } else if (!set(parameters, name, value)) {
            throw HowdahException.invalid(
                field,
                Messages.quote(value.toString()) + " is not a value that an upload takes for it.");
          }
        });
    parameters.path = List.of(path);
    parameters.check();
    return parameters;
  }

  private static boolean set(UploadParameters parameters, String name, JsonNode value) {
    try {
      JSON.updateValue(parameters, JSON.createObjectNode().set(name, value));
    } catch (JsonMappingException wrongKind) {
      return false;
    }
    return Stream.of(parameters.skipRows, parameters.skipFooter)
            .allMatch(
                lines ->
                    lines == null || (lines >= 0 && lines <= UploadParameters.MOST_LINES_SKIPPED))
        && (value.isArray() ? value.valueStream() : Stream.of(value))
            .map(JsonNode::asText)
            .allMatch(text -> Text.storable(text).equals(text));
  }
}
