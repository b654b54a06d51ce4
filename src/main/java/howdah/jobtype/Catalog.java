package howdah.jobtype;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.error.HowdahException;
import howdah.jobtype.builtin.Aggregation;
import howdah.jobtype.builtin.Join;
import howdah.jobtype.builtin.Select;
import howdah.jobtype.builtin.SqlStatement;
import howdah.jobtype.builtin.TopN;
import howdah.jobtype.builtin.WordCount;
import howdah.jobtype.defined.DefinedType;
import howdah.jobtype.defined.Definition;
import howdah.jobtype.defined.ProgramType;
import howdah.jobtype.defined.SavedQuery;
import howdah.jobtype.plan.Field;
import howdah.jobtype.plan.Fields;
import howdah.jobtype.plan.Input;
import howdah.jobtype.plan.JobType;
import howdah.jobtype.plan.Plan;
import howdah.jobtype.plan.Request;
import howdah.jobtype.plan.TableMention;
import howdah.program.ProgramJar;
import howdah.settings.Settings;
import howdah.sql.relation.Symbols;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The job types that are built in, and the planning of a job of any type from its parameters. */
@Singleton
public class Catalog {
  private static final List<JobType> BUILT_IN =
      List.of(
          new WordCount(),
          new TopN(),
          new Select(),
          new Aggregation(),
          new Join(),
          new SqlStatement());

  /** The limit on {@link Symbols#spend}. This many steps of planning take about a second. */
  private static final long MOST_STEPS = 3_000_000;

  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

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
          JsonNode example,
      @Schema(description = "Null for a type that is built in.") @Nullable Integer version,
      @Schema(description = "Whether an operator has defined it for every owner.") boolean shared,
      @Schema(implementation = Map.class, description = "As it was put. Only its owner sees it.")
          @Nullable JsonNode definition) {}

  public Catalog(Settings settings) {
    limits = settings.limits();
  }

  public static List<Entry> builtIn() {
    return BUILT_IN.stream().map(type -> entry(type, null, false, null)).toList();
  }

  public static List<String> builtInNames() {
    return BUILT_IN.stream().map(JobType::name).toList();
  }

  /** The names of all the built-in types' parameters. */
  public static List<String> builtInParameters() {
    return BUILT_IN.stream().flatMap(type -> type.parameters().stream()).map(Field::name).toList();
  }

  /** See {@link JobType#countsUnmatched}. */
  public static boolean countsUnmatched(String type) {
    return BUILT_IN.stream().anyMatch(each -> each.name().equals(type) && each.countsUnmatched());
  }

  /** Describes a type for the API. Its definition is included only if {@code isOwn}. */
  public Entry describe(TypeVersion version, boolean isOwn) {
    TypeVersion.Defined defined = version.defined();
    if (defined == null) {
      return entry(typeOf(version), null, false, null);
    }
    JsonNode definition = parse(defined.text());
    return entry(
        typeOf(version),
        defined.version(),
        definition.path("shared").asBoolean(),
        isOwn ? definition : null);
  }

  private static Entry entry(
      JobType type, @Nullable Integer version, boolean shared, @Nullable JsonNode definition) {
    ObjectNode example = JSON.createObjectNode().put("type", type.name());
    if (version == null || type.needsInput()) {
      example.put("input", "ds_PASTE_THE_ID_HERE");
    }
    example.put("engine", "auto").set("params", parse(type.example()));
    return new Entry(
        type.name(),
        type.description(),
        Fields.schemaOf(type.parameters()),
        example,
        version,
        shared,
        definition);
  }

  /**
   * Parses a type's definition, and checks all that can be checked without columns or a jar. {@code
   * checkTable} is given each table that its text names.
   */
  public Definition check(String name, JsonNode body, Consumer<TableMention> checkTable) {
    Definition definition = new Definition(body);
    DefinedType type = defined(name, definition, null);
    type.check();
    if (type instanceof SavedQuery query) {
      query.tablesInText().forEach(checkTable);
    }
    return definition;
  }

  /** Checks {@code params} as far as it can without the inputs, and returns the ids they name. */
  public List<String> otherInputs(TypeVersion version, boolean hasInput, JsonNode params) {
    JobType type = typeOf(version);
    if (!hasInput && type.needsInput()) {
      throw HowdahException.invalid(
          "input",
          "it is required. Give a table's name, or the id of a dataset or of a job, finished or not.");
    }
    return type.otherInputs(fields(type, params));
  }

  public List<TableMention> tablesInText(TypeVersion version, boolean hasInput, JsonNode params) {
    JobType type = typeOf(version);
    return type.tablesInText(fields(type, params), hasInput, limits);
  }

  /**
   * {@code inputs} holds the job's own input, if any, then the {@link #otherInputs}, and then the
   * {@link #tablesInText}.
   */
  public Plan plan(TypeVersion version, JsonNode params, List<Input> inputs, Instant asOf) {

    JobType type = typeOf(version);
    // Only a SQL statement can take planning work out of proportion to its length.
    Symbols symbols =
        type instanceof SavedQuery
            ? new Symbols("query", MOST_STEPS, asOf)
            : new Symbols(
                "params.query", type instanceof SqlStatement ? MOST_STEPS : Long.MAX_VALUE, asOf);
    return type.plan(new Request(fields(type, params), inputs, symbols, limits));
  }

  /** A copy of {@code params} that also has the default of each parameter that it leaves out. */
  public JsonNode withDefaults(TypeVersion version, JsonNode params) {
    ObjectNode all = JSON.createObjectNode().setAll((ObjectNode) params);
    for (Field<?> field : typeOf(version).parameters()) {
      if (!all.hasNonNull(field.name()) && field.schema().has("default")) {
        all.set(field.name(), field.schema().get("default"));
      }
    }
    return all;
  }

  private static Fields fields(JobType type, JsonNode params) {
    return new Fields("params.", params, type.parameters());
  }

  private JobType typeOf(TypeVersion version) {
    TypeVersion.Defined defined = version.defined();
    return defined == null
        ? BUILT_IN.get(builtInNames().indexOf(version.name()))
        : defined(version.name(), new Definition(parse(defined.text())), defined.jar());
  }

  private DefinedType defined(String name, Definition definition, @Nullable ProgramJar jar) {
    return definition.program == null
        ? new SavedQuery(name, definition, limits)
        : new ProgramType(name, definition, jar, limits);
  }

  /** Parses JSON that Howdah itself wrote, so a syntax error is a bug. */
  private static JsonNode parse(String json) {
    return Uncheck.get(() -> JSON.readTree(json));
  }
}
