package howdah.sandbox;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Uploads the samples, makes a table, defines two job types and runs jobs through the public API,
 * and prints the rows.
 */
final class Demo {
  private static final int ROWS_SHOWN = 10;

  private final ObjectMapper json = new ObjectMapper();
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String url;
  private final String key;
  private final Path samples;

  Demo(String url, String key, Path samples) {
    this.url = url;
    this.key = key;
    this.samples = samples;
  }

  void run() throws IOException, InterruptedException {
    String story = upload("story.txt");
    String temperatures = upload("temperatures.csv");
    String employees = "employees";
    send(
        request("tables/" + employees)
            .PUT(
                HttpRequest.BodyPublishers.ofString(
                    json.createObjectNode().put("source", upload("employees.csv")).toString())));
    System.out.println("Named its rows the table " + employees);
    String departments = upload("departments.csv");
    String words =
        show(
            "The commonest words, on YARN",
            "word-count",
            story,
            "yarn",
            """
            {"lowercase": true, "lettersOnly": true, "keep": "-"}""");
    System.out.println("\nHow often is \"rabbit\" there?");
    print(get("jobs/" + words + "/results?column=word&equals=rabbit").get("rows"));
    show(
        "The five coldest temperatures for each weekday",
        "top-n",
        temperatures,
        "auto",
        """
        {"groupBy": ["c1 as weekday"], "orderBy": ["c2"], "columns": ["c2 as temperature"]}""");
    show(
        "A table, by its name",
        "sql",
        null,
        "auto",
        """
        {"query": "select empname, salary from employees"}""");
    String pay =
        show(
            "Pay by department",
            "aggregate",
            employees,
            "auto",
            """
            {"groupBy": ["deptid"], "measures": ["count(*) as staff", "median(salary) as median"]}""");
    show(
        "That result, joined to the departments' names",
        "join",
        pay,
        "auto",
        """
        {"with": "%s", "on": ["deptid"], "columns": ["deptname", "staff", "median"]}"""
            .formatted(departments));

    show(
        "A saved query",
        define("sold-since"),
        upload("sales.csv"),
        "auto",
        """
        {"since": "2024-02-01"}""");
    show(
        "A MapReduce jar, samples/example/Hits.java",
        define("hits"),
        upload("access.log"),
        "auto",
        """
        {"status": 200}""");
  }

  private String define(String type) throws IOException, InterruptedException {
    System.out.printf("%nDefining the job type %s from samples/%<s.yaml%n", type);
    send(
        request("job-types/" + type)
            .PUT(HttpRequest.BodyPublishers.ofFile(samples.resolve(type + ".yaml"))));
    return type;
  }

  private String upload(String name) throws IOException, InterruptedException {
    JsonNode dataset =
        send(
            request("datasets?name=" + name)
                .POST(HttpRequest.BodyPublishers.ofFile(samples.resolve(name))));
    System.out.printf("Uploaded %s to HDFS: %s rows%n", name, dataset.get("rowCount"));
    return dataset.get("id").asText();
  }

  private String show(
      String title, String type, @Nullable String input, String engine, String params)
      throws IOException, InterruptedException {
    System.out.printf("%n%s%n  %s %s%n", title, type, params);
    ObjectNode body =
        json.createObjectNode()
            .put("type", type)
            .put("input", input)
            .put("engine", engine)
            .put("reuse", false);
    body.set("params", json.readTree(params));
    JsonNode job = send(request("jobs").POST(HttpRequest.BodyPublishers.ofString(body.toString())));
    String path = "jobs/" + job.get("id").asText();
    for (String shown = ""; !job.get("done").asBoolean(); ) {
      job = get(path + "?wait=1");
      String status =
          String.format(
              Locale.ROOT,
              "  %3.0f%% %s",
              100 * job.get("progress").asDouble(),
              job.get("phase").asText());
      if (!status.equals(shown)) {
        System.out.println(status);
        shown = status;
      }
    }
    JsonNode page = get(path + "/results?limit=" + ROWS_SHOWN);
    print(page.get("rows"));
    System.out.printf(
        "  (%d of %s rows; engine %s, %s ms)%n",
        page.get("rows").size(),
        page.get("totalRows"),
        job.get("engine").asText(),
        job.at("/timings/totalMillis"));
    return job.get("id").asText();
  }

  private static void print(JsonNode rows) {
    List<String> names = new ArrayList<>();
    rows.path(0).fieldNames().forEachRemaining(names::add);
    printLine(names.stream());
    rows.forEach(row -> printLine(names.stream().map(name -> row.get(name).asText())));
  }

  private static void printLine(Stream<String> cells) {
    System.out.println(
        cells.map("%-14s"::formatted).collect(joining(" ", "    ", "")).stripTrailing());
  }

  private JsonNode get(String path) throws IOException, InterruptedException {
    return send(request(path));
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(url + "/v1/" + path))
        .header("Authorization", "Bearer " + key);
  }

  private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> response =
        client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() >= 300) {
      throw new SandboxException("The demo failed at " + response.uri() + ": " + response.body());
    }
    return json.readTree(response.body());
  }
}
