package howdah.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.catalog.Catalog;
import howdah.web.Fields;
import howdah.web.Problem;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.util.Locale;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.MediaType;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.security.SecurityScheme;

/** Completes the OpenAPI document with what annotations would have to repeat, or cannot know. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public class ApiDescription implements OASFilter {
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
    if ("submitJob".equals(operation.getOperationId())) {
      MediaType request =
          OASFactory.createMediaType().schema(OASFactory.createSchema().ref("JobRequest"));
      for (Catalog.Entry type : Catalog.entries()) {
        request.addExample(
            type.name(),
            OASFactory.createExample()
                .summary(type.name())
                .description(type.description())
                .value(plain(type.example())));
      }
      operation.requestBody(
          OASFactory.createRequestBody()
              .required(true)
              .content(OASFactory.createContent().addMediaType("application/json", request)));
    }
    return operation;
  }

  @Override
  public void filterOpenAPI(OpenAPI api) {
    api.getComponents()
        .addSchema("JobRequest", schemaOf(Fields.schemaOf(JobRequest.FIELDS)))
        .addSecurityScheme(
            "key",
            OASFactory.createSecurityScheme()
                .type(SecurityScheme.Type.HTTP)
                .scheme("bearer")
                .description("A key, or an OIDC access token."));
    api.addSecurityRequirement(OASFactory.createSecurityRequirement().addScheme("key"));
  }

  private static Schema schemaOf(JsonNode json) {
    Schema schema =
        OASFactory.createSchema()
            .addType(Schema.SchemaType.valueOf(json.get("type").asText().toUpperCase(Locale.ROOT)));
    schema.description(json.path("description").textValue());
    json.path("properties")
        .properties()
        .forEach(property -> schema.addProperty(property.getKey(), schemaOf(property.getValue())));
    json.path("required").forEach(name -> schema.addRequired(name.asText()));
    json.path("enum").forEach(value -> schema.addEnumeration(value.asText()));
    if (json.path("default").isValueNode()) {
      schema.defaultValue(plain(json.get("default")));
    }
    return schema;
  }

  private static Object plain(JsonNode json) {
    return new ObjectMapper().convertValue(json, Object.class);
  }
}
