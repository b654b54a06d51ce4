package howdah.job;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.error.HowdahException;
import howdah.http.paging.Labels;
import howdah.jobtype.Catalog;
import howdah.jobtype.plan.Field;
import howdah.jobtype.plan.Fields;
import howdah.publish.OutputRequest;
import howdah.run.EngineName;
import howdah.text.Ids;
import howdah.text.Text;
import howdah.work.Expiry;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** A submission, checked as far as it can be without its type. */
public record JobRequest(
    String type,
    @Nullable String input,
    JsonNode params,
    EngineName engine,
    boolean reuse,
    @Nullable Long timeoutSeconds,
    @Nullable OutputRequest output,
    Map<String, String> labels,
    @Nullable String notifyUrl,
    @Nullable Long expiresAfterSeconds,
    @Nullable Instant asOf) {
  private static final Field<String> TYPE =
      Field.text("type", "The name of a job type.").required();
  private static final Field<String> INPUT =
      Field.text(
          "input",
          "A table's name, or the id of a dataset or of a job, finished or not. A statement or a program that does not use it can do without.");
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

  private static final Field<Long> EXPIRY =
      Field.whole(
          "expiresAfterSeconds", 0, "Delete the job and its result this long after it is done.");
  private static final Field<String> AS_OF =
      Field.text(
          "asOf",
          "The time that current_date and now() give, such as 2024-01-31T09:00:00Z. By default that of the submission.");
  private static final Field<SortedMap<String, String>> LABELS =
      Field.textsByName(
              "labels",
              "Up to " + Labels.MOST + " strings of your own, by which jobs can be listed.")
          .withDefault(Map.of());
  private static final Field<String> NOTIFY_URL =
      Field.exactText(
              "url", "Where to post to. The administrator lists the hosts that it may have.")
          .required();
  private static final Field<String> NOTIFY =
      Field.object(
          "notify",
          "Send a signed webhook when the job is done.",
          List.of(NOTIFY_URL),
          fields -> fields.get(NOTIFY_URL));

  public static final List<Field<?>> FIELDS =
      List.of(
          TYPE,
          INPUT,
          PARAMS,
          AS_OF,
          ENGINE,
          REUSE,
          TIMEOUT,
          EXPIRY,
          OutputFields.OUTPUT,
          LABELS,
          NOTIFY);

  static JobRequest of(JsonNode body) {
    for (String name : Catalog.builtInParameters()) {
      if (body.has(name)) {
        throw HowdahException.invalid(name, "this belongs inside params, and not beside it.");
      }
    }
    Fields fields = new Fields("", body, FIELDS);
    return new JobRequest(
        Text.lower(fields.get(TYPE)),
        fields.find(INPUT).orElse(null),
        fields.get(PARAMS),
        fields.get(ENGINE),
        fields.get(REUSE),
        fields.find(TIMEOUT).orElse(null),
        fields.find(OutputFields.OUTPUT).orElse(null),
        Labels.checked(LABELS.name(), fields.get(LABELS)),
        fields.find(NOTIFY).orElse(null),
        fields.find(EXPIRY).map(Expiry::checked).orElse(null),
        fields.find(AS_OF).map(time -> Moments.parse(AS_OF.name(), time)).orElse(null));
  }

  /**
   * An absent output, webhook, expiry or time adds nothing, so hashes stay equal across releases.
   */
  String hash() {
    String hash =
        Ids.hash(type, input, StoredJson.canonical(params), engine, reuse, timeoutSeconds);
    hash = output == null ? hash : Ids.hash(hash, output.identity());
    hash = notifyUrl == null ? hash : Ids.hash(hash, notifyUrl);
    hash = expiresAfterSeconds == null ? hash : Ids.hash(hash, expiresAfterSeconds);
    hash = asOf == null ? hash : Ids.hash(hash, asOf);
    return Labels.hash(hash, labels);
  }
}
