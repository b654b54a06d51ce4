package howdah;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import howdah.testing.Client;
import howdah.testing.Replica;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.DatasetsApi;
import org.openapitools.client.api.JobTypesApi;
import org.openapitools.client.api.JobsApi;
import org.openapitools.client.model.Column;
import org.openapitools.client.model.Job;
import org.openapitools.client.model.JobRequest;
import org.openapitools.client.model.JobTypeDefinition;
import org.openapitools.client.model.ResultFormat;

class OpenApiIT {
  private final Replica service = Replica.shared();

  @Test
  void theCommittedDescriptionIsTheOneServed() {
    assertThat(Path.of("openapi.yaml"))
        .as("To update it: cp target/openapi/openapi.yaml .")
        .content(UTF_8)
        .isEqualTo(service.open("/q/openapi").text());
  }

  @Test
  void aGeneratedClientUploadsDefinesSubmitsAndFetches() throws ApiException {
    ApiClient client =
        new ApiClient()
            .setRequestInterceptor(
                request -> request.header("Authorization", "Bearer " + service.client().key()));
    client.updateBaseUri(service.client().url());
    JobsApi jobs = new JobsApi(client);

    String dataset =
        new DatasetsApi(client)
            .uploadDataset(
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                List.of(new File("samples/employees.csv")))
            .getId();
    JobRequest request =
        new JobRequest()
            .type("select")
            .input(dataset)
            .params(Map.of("columns", List.of("empname", "salary"), "limit", 1));
    assertThat(jobs.dryRunJob(request).getColumns())
        .extracting(Column::getName)
        .containsExactly("empname", "salary");
    assertThat(jobs.runJob(request, null, null, null, null, null, null).getRows())
        .containsExactly(Map.of("empname", "Acacia", "salary", 52000));
    Job job = jobs.submitJob(request, 50, null);

    assertThat(job.getParams()).containsEntry("limit", 1);
    assertThat(jobs.getResults(job.getId(), null, null, null, null, 50).getRows())
        .containsExactly(Map.of("empname", "Acacia", "salary", 52000));
    assertThat(jobs.exportResults(job.getId(), null, null, null, ResultFormat.CSV, null, null))
        .content()
        .isEqualToNormalizingNewlines("empname,salary\nAcacia,52000\n");
    assertThat(jobs.exportResults(job.getId(), null, null, null, ResultFormat.NDJSON, null, null))
        .hasContent("{\"empname\":\"Acacia\",\"salary\":52000}");

    new JobTypesApi(client)
        .putJobType("generated", new JobTypeDefinition().query("select count(*) from input"));
    assertThat(
            jobs.submitJob(new JobRequest().type("generated").input(dataset), 50, null)
                .getTypeVersion())
        .isOne();
  }

  @Test
  void theDescriptionSaysWhichFieldsAreAlwaysThere() throws IOException {
    JsonNode schemas =
        new YAMLMapper().readTree(new File("openapi.yaml")).at("/components/schemas");

    assertThat(schemas.fieldNames())
        .toIterable()
        .noneMatch(name -> name.matches("Listing.*|.*View|.*\\d"));
    assertThat(Client.list(schemas.at("/Job/required")))
        .map(JsonNode::asText)
        .contains("id", "state", "params");
  }

  @Test
  void everyJobTypesExampleRunsOnTheSampleThatItNames() throws IOException {
    Client api = service.client();
    List<JsonNode> types =
        Client.list(api.get("job-types").json().get("items")).stream()
            .filter(type -> type.get("version").isNull())
            .toList();
    assertThat(types).hasSize(6);
    for (JsonNode type : types) {
      String request = type.get("example").toString();
      for (Matcher sample =
              Pattern.compile("samples/\\w+\\.\\w+").matcher(type.get("description").asText());
          sample.find(); ) {
        request =
            request.replaceFirst(
                "ds_PASTE\\w+",
                Client.id(
                    api.upload(
                        "name=" + sample.group(), Files.readString(Path.of(sample.group())))));
      }

      assertThat(api.rows(api.submit(Client.parse(request)))).isNotEmpty();
    }
  }
}
