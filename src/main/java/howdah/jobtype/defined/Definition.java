package howdah.jobtype.defined;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.error.HowdahException;
import howdah.format.text.Names;
import howdah.jobtype.plan.Field;
import howdah.jobtype.plan.Fields;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An owner's definition of a job type, checked as far as it can be without any table. */
public final class Definition {
  private static final int MOST_PARAMETERS = 100;

  private static final Field<String> DESCRIPTION =
      Field.text("description", "What it does, for those who list the types.").withDefault("");
  private static final Field<Boolean> SHARED =
      Field.flag("shared", "Whether every owner can use it. Only an operator may share a type.")
          .withDefault(false);
  private static final Field<JsonNode> PARAMETERS =
      Field.custom("parameters", parametersSchema(), (path, value) -> value).withDefault(Map.of());
  private static final Field<String> QUERY =
      Field.text(
          "query",
          "A select statement. A parameter is :name in it, or a table of that name. Give this or program.");
  private static final Field<ProgramDefinition> PROGRAM =
      Field.object(
          "program",
          "A MapReduce jar. Only an operator may define one.",
          ProgramDefinition.FIELDS,
          ProgramDefinition::new);

  public static final List<Field<?>> FIELDS =
      List.of(DESCRIPTION, SHARED, PARAMETERS, QUERY, PROGRAM, ProgramDefinition.DETERMINISTIC);

  final String description;
  final List<Parameter> parameters;
  final @Nullable String query;
  public final @Nullable ProgramDefinition program;
  final boolean deterministic;
  private final boolean shared;

  public Definition(JsonNode body) {
    Fields fields = new Fields("", body, FIELDS);
    description = fields.get(DESCRIPTION);
    shared = fields.get(SHARED);
    parameters = parametersOf(fields.get(PARAMETERS));
    query = fields.find(QUERY).orElse(null);
    program = fields.find(PROGRAM).orElse(null);
    deterministic =
        fields.get(ProgramDefinition.DETERMINISTIC) || (program != null && program.deterministic);
    if ((query == null) == (program == null)) {
      throw HowdahException.invalid(QUERY.name(), "give either a query or a program.");
    }
  }

  private static ObjectNode parametersSchema() {
    ObjectNode schema =
        JsonNodeFactory.instance
            .objectNode()
            .put("type", "object")
            .put("description", "Each by its name.");
    return schema.set("additionalProperties", Fields.schemaOf(Parameter.FIELDS).without("$schema"));
  }

  private static List<Parameter> parametersOf(JsonNode byName) {
    if (!byName.isObject()) {
      throw HowdahException.invalid(
          PARAMETERS.name(), "give an object, such as {\"since\": {\"type\": \"date\"}}.");
    } else if (byName.size() > MOST_PARAMETERS) {
      throw HowdahException.overLimit(
          PARAMETERS.name(), "it is over the limit of " + MOST_PARAMETERS + " parameters.");
    }
    List<Parameter> parameters =
        byName.propertyStream().map(each -> Parameter.of(each.getKey(), each.getValue())).toList();
    if (parameters.stream().map(each -> Names.key(each.name())).distinct().count()
        < parameters.size()) {
      throw HowdahException.invalid(PARAMETERS.name(), "two names differ only in their case.");
    }
    return parameters;
  }

  public boolean isShared() {
    return shared;
  }

  /** The path in HDFS of a program's jar. */
  public Optional<String> jar() {
    return Optional.ofNullable(program).map(each -> each.jar);
  }

  public Optional<String> mainClass() {
    return Optional.ofNullable(program).map(each -> each.mainClass);
  }

  /** The names of the parameters that are tables. */
  List<String> tables() {
    return parameters.stream().filter(each -> each.type() == null).map(Parameter::name).toList();
  }
}
