package howdah;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.dataset.DatasetView;
import howdah.dataset.Reject;
import howdah.engine.value.Type;
import howdah.http.Problem;
import howdah.http.paging.Listing;
import howdah.job.JobRequest;
import howdah.job.JobView;
import howdah.job.Submissions;
import howdah.jobtype.Catalog;
import howdah.jobtype.defined.Definition;
import howdah.jobtype.plan.Fields;
import howdah.status.StatusResource;
import howdah.status.UsageResource;
import howdah.storage.Page;
import howdah.table.TableRequest;
import howdah.table.TableView;
import howdah.webhook.WebhookSecretResource;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.function.Uncheck;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.MediaType;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.security.SecurityScheme;
import org.jspecify.annotations.Nullable;

/** Completes the OpenAPI document with what annotations would have to repeat, or cannot know. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public class ApiDescription implements OASFilter {
  private static final Set<String> OF_EXPORTS = Set.of("format", "header", "escapeFormulas");

  /** The records that calls answer with. Those within them are found from these. */
  private static final List<Class<?>> ANSWERS =
      List.of(
          DatasetView.class,
          JobView.class,
          Page.class,
          Problem.class,
          Listing.class,
          Submissions.DryRun.class,
          Catalog.Entry.class,
          Reject.class,
          WebhookSecretResource.WebhookSecret.class,
          StatusResource.ClusterStatus.class,
          UsageResource.Usage.class,
          TableView.class);

  private static final SortedMap<String, String> DEFINITIONS =
      new TreeMap<>(
          Map.of(
              "A query",
              """
              {"description": "Those who were hired since a day. It suits samples/employees.csv.",
               "parameters": {"since": {"type": "date", "default": "2023-01-01"}},
               "query": "select empname, hired from input where hired >= :since"}""",
              "Your own jar",
              """
              {"description": "How often each match occurs",
               "parameters": {"pattern": {"type": "string", "pattern": "[A-Za-z|]{1,40}"}},
               "program": {"jar": "/data/hadoop-mapreduce-examples.jar", "mainClass": "org.apache.hadoop.examples.Grep",
                           "arguments": ["{input}", "{output}", "{pattern}"], "columns": ["count:integer", "match:string"]}}"""));

  /** Requests that show what the built-in types' own examples do not. */
  private static final SortedMap<String, String> JOBS =
      new TreeMap<>(
          Map.of(
              "sql, on two tables",
                  """
 {"type": "sql", "params": {
   "query": "select empname, deptname from staff join departments using (deptid)",
   "tables": {"staff": "ds_PASTE_THE_ID_HERE", "departments": "ds_PASTE_THE_OTHER_ID_HERE"}}}""",
              "sql, into a table",
                  """
 {"type": "sql", "input": "ds_PASTE_THE_ID_HERE", "params": {"query": "select * from input"},
  "output": {"table": "staff"}}""",
              "sql, into HDFS and without reuse",
                  """
 {"type": "sql", "input": "ds_PASTE_THE_ID_HERE", "params": {"query": "select * from input"},
  "output": {"path": "/data/out/staff", "mode": "replace"}, "reuse": false}"""));

  private static final SortedMap<String, String> TABLES =
      new TreeMap<>(
          Map.of(
              "A dataset's rows",
              "{\"source\": \"ds_PASTE_THE_ID_HERE\"}",
              "A folder, followed",
              "{\"path\": \"/data/sales\", \"options\": {\"type\": [\"store:string\"]}}",
              "A table of the metastore",
              "{\"hive\": \"default.sales\"}",
              "Sharing it",
              "{\"readers\": [\"*\"]}"));

  /** The scanner names a list after its Java types. */
  private static final Map<String, String> NAMES_OF_LISTS =
      Map.of(
          "ListingDatasetView",
          "DatasetList",
          "ListingJobView",
          "JobList",
          "ListingEntry",
          "JobTypeList",
          "ListingReject",
          "RejectList",
          "ListingTableView",
          "TableList");

  @Override
  public Operation filterOperation(Operation operation) {
    operation
        .getResponses()
        .addAPIResponse(
            "default",
            OASFactory.createAPIResponse()
                .description("A refusal or a failure")
                .content(
                    OASFactory.createContent()
                        .addMediaType(
                            Problem.MEDIA_TYPE,
                            OASFactory.createMediaType()
                                .schema(OASFactory.createSchema().ref("Problem")))));
    if (List.of("runJob", "submitJob", "dryRunJob")
        .contains(String.valueOf(operation.getOperationId()))) {
      MediaType request = bodyOf("JobRequest");
      for (Catalog.Entry type : Catalog.builtIn()) {
        request.addExample(
            type.name(),
            OASFactory.createExample()
                .summary(type.name())
                .description(type.description())
                .value(plain(type.example().toString())));
      }
      describeBody(operation, request, JOBS);
    }
    if ("putJobType".equals(operation.getOperationId())) {
      describeBody(operation, bodyOf("JobTypeDefinition"), DEFINITIONS);
    } else if ("putTable".equals(operation.getOperationId())) {
      describeBody(operation, bodyOf("TableRequest"), TABLES);
    }
    if (List.of("getResults", "runJob").contains(String.valueOf(operation.getOperationId()))) {
      operation.parameters(
          operation.getParameters().stream()
              .filter(each -> !OF_EXPORTS.contains(each.getName()))
              .toList());
    }
    return operation;
  }

  private static MediaType bodyOf(String schema) {
    return OASFactory.createMediaType().schema(OASFactory.createSchema().ref(schema));
  }

  private static void describeBody(
      Operation operation, MediaType body, SortedMap<String, String> examples) {
    examples.forEach(
        (name, text) ->
            body.addExample(name, OASFactory.createExample().summary(name).value(plain(text))));
    operation.requestBody(
        OASFactory.createRequestBody()
            .required(true)
            .content(OASFactory.createContent().addMediaType("application/json", body)));
  }

  @Override
  public Schema filterSchema(Schema schema) {
    if (schema.getRef() != null) {
      schema.setRef(renamed(schema.getRef().substring(schema.getRef().lastIndexOf('/') + 1)));
    } else if (List.of(Schema.SchemaType.OBJECT).equals(schema.getType())
        && schema.getProperties() == null
        && schema.getAdditionalPropertiesSchema() == null) {
      // Only then does a generator make a map of it.
      schema.setAdditionalPropertiesSchema(OASFactory.createSchema());
    }
    return schema;
  }

  private static String renamed(String schema) {
    return NAMES_OF_LISTS.getOrDefault(schema, schema);
  }

  @Override
  public void filterOpenAPI(OpenAPI api) {
    api.getComponents()
        .addSchema(
            "ColumnType",
            OASFactory.createSchema()
                .addType(Schema.SchemaType.STRING)
                .enumeration(List.copyOf(Type.spellings())))
        .addSchema("JobRequest", schemaOf(Fields.schemaOf(JobRequest.FIELDS)))
        .addSchema("TableRequest", schemaOf(Fields.schemaOf(TableRequest.FIELDS)))
        .addSchema("JobTypeDefinition", schemaOf(Fields.schemaOf(Definition.FIELDS)))
        .addSecurityScheme(
            "key",
            OASFactory.createSecurityScheme()
                .type(SecurityScheme.Type.HTTP)
                .scheme("bearer")
                .description(
                    "A key, or an OIDC access token, without the word Bearer. This browser keeps it until you log out."));
    ANSWERS.forEach(type -> describeFields(type, api));
    Map<String, Schema> schemas = new TreeMap<>();
    api.getComponents().getSchemas().forEach((name, schema) -> schemas.put(renamed(name), schema));
    api.getComponents().setSchemas(schemas);
    api.addSecurityRequirement(OASFactory.createSecurityRequirement().addScheme("key"));
  }

  /**
   * Says which of a record's fields are always there, and which may be null. The scanner cannot
   * tell.
   */
  private static void describeFields(Class<?> type, OpenAPI api) {
    var annotation =
        type.getAnnotation(org.eclipse.microprofile.openapi.annotations.media.Schema.class);
    String name =
        annotation == null || annotation.name().isEmpty()
            ? type.getSimpleName()
            : annotation.name();
    List<Schema> schemas =
        api.getComponents().getSchemas().entrySet().stream()
            .filter(
                each ->
                    type == Listing.class
                        ? each.getKey().startsWith(name)
                        : each.getKey().equals(name))
            .map(Map.Entry::getValue)
            .toList();
    for (RecordComponent component : type.getRecordComponents()) {
      boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
      boolean mayBeLeftOut =
          component.getAccessor().isAnnotationPresent(JsonInclude.class)
              || (nullable && type.isAnnotationPresent(JsonInclude.class));
      for (Schema schema : schemas) {
        Schema property =
            schema.getProperties() == null ? null : schema.getProperties().get(component.getName());
        if (property != null && !mayBeLeftOut) {
          describeField(schema, component.getName(), property, nullable, api);
        }
      }
      Class<?> held = component.getType();
      if (component.getGenericType() instanceof ParameterizedType list
          && list.getActualTypeArguments()[0] instanceof Class<?> item) {
        held = item;
      }
      if (held.isRecord()) {
        describeFields(held, api);
      }
    }
  }

  private static void describeField(
      Schema record, String name, Schema field, boolean nullable, OpenAPI api) {
    if (record.getRequired() == null || !record.getRequired().contains(name)) {
      record.addRequired(name);
    }
    if (field.getRef() == null && field.getType() == null) {
      field.addType(Schema.SchemaType.OBJECT).additionalPropertiesSchema(OASFactory.createSchema());
    }
    if (nullable) {
      allowNull(field, api);
    }
  }

  /** OpenAPI 3.0 allows null only beside a type, and ignores whatever stands beside a reference. */
  private static void allowNull(Schema property, OpenAPI api) {
    String reference = property.getRef();
    if (reference != null) {
      Schema target =
          requireNonNull(
              api.getComponents()
                  .getSchemas()
                  .get(reference.substring(reference.lastIndexOf('/') + 1)));
      property.ref(null).type(target.getType()).addAllOf(OASFactory.createSchema().ref(reference));
    }
    if (!property.getType().contains(Schema.SchemaType.NULL)) {
      property.addType(Schema.SchemaType.NULL);
    }
  }

  private static Schema schemaOf(JsonNode json) {
    Schema schema = OASFactory.createSchema();
    if (json.has("type")) {
      schema.addType(Schema.SchemaType.valueOf(json.get("type").asText().toUpperCase(Locale.ROOT)));
    }
    schema.description(json.path("description").textValue());
    json.path("properties")
        .properties()
        .forEach(property -> schema.addProperty(property.getKey(), schemaOf(property.getValue())));
    if (json.path("type").asText().equals("object") && !json.has("properties")) {
      JsonNode values = json.get("additionalProperties");
      schema.additionalPropertiesSchema(
          values == null ? OASFactory.createSchema() : schemaOf(values));
    } else if (json.has("items")) {
      schema.items(schemaOf(json.get("items")));
    }
    json.path("required").forEach(name -> schema.addRequired(name.asText()));
    json.path("enum").forEach(value -> schema.addEnumeration(value.asText()));
    if (json.path("default").isValueNode()) {
      schema.defaultValue(plain(json.get("default").toString()));
    }
    return schema;
  }

  private static Object plain(String json) {
    return Uncheck.get(() -> new ObjectMapper().readValue(json, Object.class));
  }
}
