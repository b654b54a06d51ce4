package howdah.job;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.plan.Catalog;
import howdah.plan.Field;
import howdah.plan.Fields;
import howdah.run.EngineName;
import howdah.text.Ids;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A submission, checked as far as it can be without its inputs. */
public record JobRequest(
    String type,
    List<String> inputs,
    JsonNode params,
    EngineName engine,
    boolean reuse,
    @Nullable Long timeoutSeconds) {
  private static final Field<String> TYPE =
      Field.text("type", "The name of a job type.").required();
  private static final Field<String> INPUT =
      Field.text("input", "The id of a dataset, or of a job, finished or not.").required();
  private static final Field<JsonNode> PARAMS =
      Field.object("params", "As the job type's paramsSchema says.").withDefault(Map.of());
  private static final Field<EngineName> ENGINE =
      Field.choice(
              "engine",
              EngineName.class,
              "Where to run. With auto, a small input skips YARN's start-up.")
          .withDefault("auto");
  private static final Field<Boolean> REUSE =
      Field.flag("reuse", "Take the result of an earlier job that did the same work.")
          .withDefault(true);
  private static final Field<Long> TIMEOUT =
      Field.whole(
          "timeoutSeconds", 1, "Fail the job if it is not finished this long after submission.");
  public static final List<Field<?>> FIELDS = List.of(TYPE, INPUT, PARAMS, ENGINE, REUSE, TIMEOUT);

  static JobRequest of(JsonNode body) {
    Fields fields = new Fields("", body, FIELDS);
    String type = Catalog.checkType(fields.get(TYPE));
    JsonNode params = fields.get(PARAMS);
    return new JobRequest(
        type,
        Stream.concat(Stream.of(fields.get(INPUT)), Catalog.otherInputs(type, params).stream())
            .toList(),
        params,
        fields.get(ENGINE),
        fields.get(REUSE),
        fields.find(TIMEOUT).orElse(null));
  }

  String hash() {
    return Ids.hash(
        type, inputs.get(0), StoredJson.canonical(params), engine, reuse, timeoutSeconds);
  }
}
