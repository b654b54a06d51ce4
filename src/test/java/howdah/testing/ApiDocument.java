package howdah.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Holds real answers to {@code openapi.yaml}: their status, their media type and their JSON. */
final class ApiDocument {
  private static final JsonNode DOCUMENT = read();
  private static final Map<String, JsonSchema> SCHEMAS = new ConcurrentHashMap<>();

  private ApiDocument() {}

  static void check(String method, URI address, Client.Reply reply) {
    // The description gives a dry run and an export calls of their own.
    boolean dryRun = String.valueOf(address.getQuery()).contains("dryRun=true");
    String path = address.getPath() + (dryRun ? "/dry-run" : "");
    if (reply.status() == 200
        && !reply.header("Content-Type").startsWith("application/json")
        && path.matches(".*/(results|run)")) {
      path = "/v1/jobs/id/export";
      method = "GET";
    }
    for (Map.Entry<String, JsonNode> route : DOCUMENT.get("paths").properties()) {
      JsonNode responses = route.getValue().path(method.toLowerCase(Locale.ROOT)).path("responses");
      if (!responses.isMissingNode()
          && path.matches(route.getKey().replaceAll("\\{\\w+}", "[^/]+"))) {
        String call = method + " " + route.getKey() + " " + reply.status();
        JsonNode response =
            responses.get(reply.status() < 400 ? String.valueOf(reply.status()) : "default");
        assertThat(response).as("the description of %s", call).isNotNull();
        String type = reply.header("Content-Type").split(";", 2)[0];
        if (reply.status() != 204) {
          JsonNode content =
              response.get("content").properties().stream()
                  .filter(each -> each.getKey().startsWith(type))
                  .map(Map.Entry::getValue)
                  .findFirst()
                  .orElseThrow(() -> new AssertionError(call + " is not described as " + type));
          if (type.matches(".*[/+]json")) {
            assertThat(
                    SCHEMAS
                        .computeIfAbsent(call, key -> schema(content.get("schema")))
                        .validate(reply.json()))
                .as(call)
                .isEmpty();
          }
        }
      }
    }
  }

  private static JsonSchema schema(JsonNode schema) {
    ObjectNode root = Client.JSON.createObjectNode().set("components", DOCUMENT.get("components"));
    root.putArray("allOf").add(schema);
    return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(root);
  }

  /** As plain JSON Schema, in which a field that is not described is an error. */
  private static JsonNode read() {
    try {
      JsonNode document = new YAMLMapper().readTree(new File("openapi.yaml"));
      for (JsonNode schema : document.at("/components/schemas")) {
        if (schema.get("properties") instanceof ObjectNode properties) {
          ((ObjectNode) schema).put("additionalProperties", false);
          for (Map.Entry<String, JsonNode> property : properties.properties()) {
            if (((ObjectNode) property.getValue()).remove("nullable") != null) {
              ObjectNode either = Client.JSON.createObjectNode();
              either.putArray("anyOf").add(property.getValue()).addObject().put("type", "null");
              property.setValue(either);
            }
          }
        }
      }
      return document;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
