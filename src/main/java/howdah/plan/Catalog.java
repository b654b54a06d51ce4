package howdah.plan;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.plan.relation.Symbols;
import howdah.plan.sql.Patterns;
import howdah.settings.Settings;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** The job types, and the planning of a job from its parameters. */
@Singleton
public class Catalog {
  private static final List<JobType> TYPES =
      List.of(
          new WordCount(),
          new TopN(),
          new Select(),
          new Aggregation(),
          new Join(),
          new SqlStatement());

  /** A statement of this many takes about a second to plan. */
  private static final long MOST_STEPS = 3_000_000;

  private final Settings.Limits limits;

  @Schema(name = "JobType")
  public record Entry(
      String name,
      String description,
      @Schema(implementation = Map.class, description = "The JSON Schema of params.")
          JsonNode paramsSchema,
      @Schema(
              implementation = Map.class,
              description = "A request. Put an id of your own in its input.")
          JsonNode example) {}

  public Catalog(Settings settings) {
    limits = settings.limits();
  }

  public static List<Entry> entries() {
    return TYPES.stream().map(Catalog::entry).toList();
  }

  private static Entry entry(JobType type) {
    try {
      ObjectNode example =
          JsonNodeFactory.instance
              .objectNode()
              .put("type", type.name())
              .put("input", "ds_PASTE_THE_ID_HERE")
              .put("engine", "auto");
      return new Entry(
          type.name(),
          type.description(),
          Fields.schemaOf(type.parameters()),
          example.set("params", new ObjectMapper().readTree(type.example())));
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The type's own spelling of its name. */
  public static String checkType(String name) {
    return type(name).name();
  }

  /**
   * Checks all that can be checked without the inputs, and gives the ids that the parameters name.
   */
  public static List<String> otherInputs(String type, JsonNode params) {
    return type(type).otherInputs(fields(type(type), params));
  }

  public static boolean needsInput(String type) {
    return type(type).needsInput();
  }

  /** The inputs are the job's own, if it has one, and then the {@link #otherInputs}. */
  public Plan plan(String type, JsonNode params, List<Input> inputs) {
    Patterns.checkCount("params", params.toString());
    // Only a statement can ask for more work than its length.
    Symbols symbols =
        new Symbols(
            "params.query", type(type) instanceof SqlStatement ? MOST_STEPS : Long.MAX_VALUE);
    Request request = new Request(fields(type(type), params), inputs, symbols, limits);
    return Plan.of(type(type).select(request), request);
  }

  private static Fields fields(JobType type, JsonNode params) {
    return new Fields("params.", params, type.parameters());
  }

  private static JobType type(String name) {
    return TYPES.stream()
        .filter(type -> type.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                HowdahException.invalid(
                    "type",
                    "there is no job type "
                        + Messages.quote(name)
                        + "."
                        + Messages.suggest(name, TYPES.stream().map(JobType::name).toList())));
  }
}
