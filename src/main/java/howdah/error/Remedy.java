package howdah.error;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import howdah.engine.value.Type;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Upload options that would make a refused file readable. Each is a string or a list of them. */
@Schema(
    type = SchemaType.OBJECT,
    additionalProperties = Schema.True.class,
    description =
        "Options to add to an upload. A value is a string or a list of strings. type, datePattern and nullValue add to those given before; any other option replaces its earlier value.")
public record Remedy(@JsonValue @Schema(hidden = true) Map<String, Object> options) {
  private static final int MOST_SHOWN = 6;

  public static final Remedy NONE = new Remedy(Map.of());

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Remedy {}

  public static Remedy of(String option, Object value) {
    return NONE.and(option, value);
  }

  public static Remedy type(String column, Type type) {
    return of("type", column + ":" + type.spelling());
  }

  /** A value that is not a list is taken as its text. */
  public Remedy and(String option, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(options);
    more.put(option, value instanceof List<?> ? value : value.toString());
    return new Remedy(Collections.unmodifiableMap(more));
  }

  /** Each value as {@code option=value}. */
  public List<String> parameters() {
    return options.entrySet().stream()
        .flatMap(
            option ->
                (option.getValue() instanceof List<?> values
                        ? values.stream()
                        : Stream.of(option.getValue()))
                    .map(value -> option.getKey() + "=" + value))
        .toList();
  }

  /** The options as a message shows them. */
  public String inWords() {
    List<String> all = parameters();
    String more = all.size() > MOST_SHOWN ? " and the rest of that remedy" : "";
    return all.stream()
            .limit(MOST_SHOWN)
            .map(each -> Messages.shorten(each.endsWith("= ") ? each.strip() + "%20" : each))
            .collect(joining(" and "))
        + more;
  }
}
