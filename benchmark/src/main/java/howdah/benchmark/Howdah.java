package howdah.benchmark;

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
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Howdah, through its public API alone. */
final class Howdah {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Cluster cluster;
  private String latestDataset = "";
  private String latestJob = "";

  Howdah(Cluster cluster) {
    this.cluster = cluster;
  }

  String dataset() {
    return latestDataset;
  }

  String job() {
    return latestJob;
  }

  /** From the first byte until the dataset is ready. It is sent by curl, as a user would. */
  Run upload(Path file) throws Exception {
    return upload(file, "");
  }

  /** Each option starts with an ampersand. */
  Run upload(Path file, String options) throws Exception {
    return makeDataset("name=" + file.getFileName() + options, List.of("-T", file.toString()));
  }

  Run upload(List<Path> files) throws Exception {
    return makeDataset(
        "", files.stream().flatMap(file -> Stream.of("-F", "file=@" + file)).toList());
  }

  /** From the request until a dataset of the files under the path in HDFS is ready. */
  Run find(String path) throws Exception {
    return makeDataset("path=" + path, List.of());
  }

  private Run makeDataset(String query, List<String> body) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                "curl",
                "-sS",
                "-H",
                "Authorization: Bearer " + cluster.variable("HOWDAH_KEY"),
                "-X",
                "POST",
                cluster.variable("HOWDAH_URL") + "/v1/datasets?" + query));
    command.addAll(body);
    cluster.awaitIdle();
    return Run.of(
        () -> cluster.processes("quarkus-run.jar"),
        () -> {
          JsonNode dataset = JSON.readTree(new ProcessBuilder(command).start().getInputStream());
          while (dataset.path("state").asText().equals("READING")) {
            dataset = get("datasets/" + dataset.get("id").asText() + "?wait=50");
          }
          Report.check(
              dataset.path("state").asText().equals("READY"), "the dataset failed: " + dataset);
          latestDataset = dataset.get("id").asText();
        });
  }

  /** Publishes all the rows of the latest dataset. */
  void publish(String path, String format) throws IOException, InterruptedException {
    ObjectNode request =
        requestFor("select", "auto", JSON.createObjectNode()).put("input", latestDataset);
    request.putObject("output").put("path", path).put("format", format);
    submitAndFetch(request);
  }

  /** A job on the latest dataset, from its submission to its first page of rows. */
  Run run(String type, String engine, String params) throws Exception {
    return measure(engine, () -> submitAndFetch(type, engine, params));
  }

  /** The same for a statement that names its own tables. */
  Run runStatement(String engine, JsonNode params) throws Exception {
    return measure(engine, () -> submitAndFetch(requestFor("sql", engine, params)));
  }

  private Run measure(String engine, Run.Work job) throws Exception {
    cluster.awaitIdle();
    return Run.of(
        () ->
            engine.equals("yarn")
                ? cluster.containers()
                : Stream.concat(cluster.containers(), cluster.processes("howdah.task.worker.")),
        job);
  }

  void submitAndFetch(String type, String engine, String params)
      throws IOException, InterruptedException {
    submitAndFetch(onLatestDataset(type, engine, params));
  }

  /** Does not wait for the job. */
  void submit(String type, String engine, String params) throws IOException, InterruptedException {
    latestJob = post("jobs", onLatestDataset(type, engine, params).toString()).get("id").asText();
  }

  /** The latest job's application, or nothing until YARN has one. */
  String application() throws IOException, InterruptedException {
    JsonNode job = get("jobs/" + latestJob);
    Report.check(!job.get("done").asBoolean(), "the job has ended: " + job);
    return job.at("/applications/0/id").asText();
  }

  void cancel() throws IOException, InterruptedException {
    post("jobs/" + latestJob + "/cancel", "");
    get("jobs/" + latestJob + "?wait=50");
  }

  /** The parameters are JSON with single quotes. */
  private ObjectNode onLatestDataset(String type, String engine, String params) throws IOException {
    return requestFor(type, engine, JSON.readTree(params.replace('\'', '"')))
        .put("input", latestDataset);
  }

  private static ObjectNode requestFor(String type, String engine, JsonNode params) {
    return JSON.createObjectNode()
        .put("type", type)
        .put("engine", engine)
        .put("reuse", false)
        .set("params", params);
  }

  static ObjectNode statement(String query) {
    return requestFor("sql", "auto", JSON.createObjectNode().put("query", query));
  }

  void submitAndFetch(JsonNode request) throws IOException, InterruptedException {
    JsonNode job = post("jobs?wait=50", request.toString());
    latestJob = job.get("id").asText();
    while (!job.get("done").asBoolean()) {
      job = get("jobs/" + latestJob + "?wait=50");
    }
    get("jobs/" + latestJob + "/results");
  }

  /** The latest job's rows, with tabs between their cells. */
  List<String> answer() throws IOException, InterruptedException {
    return send(request("jobs/" + latestJob + "/results?format=text")).lines().toList();
  }

  /** Reads an answer to its end, and keeps none of it. */
  void download(String path) throws IOException, InterruptedException {
    int status =
        client.send(request(path).build(), HttpResponse.BodyHandlers.discarding()).statusCode();
    Report.check(status == 200, path + " gave " + status);
  }

  /**
   * Pages through the latest dataset, and gives the path of a page of 100 rows from this row on.
   */
  String pageOfDatasetAt(long row) throws IOException, InterruptedException {
    String rows = "datasets/" + latestDataset + "/rows?";
    String cursor = "";
    for (long seen = 0; seen < row; ) {
      JsonNode page = get(rows + "limit=" + Math.min(10_000, row - seen) + cursor);
      seen += page.get("rows").size();
      cursor = "&cursor=" + page.get("nextCursor").asText();
    }
    return rows + "limit=100" + cursor;
  }

  JsonNode get(String path) throws IOException, InterruptedException {
    return JSON.readTree(send(request(path)));
  }

  void put(String path, String body) throws IOException, InterruptedException {
    send(request(path).PUT(HttpRequest.BodyPublishers.ofString(body)));
  }

  JsonNode post(String path, String body) throws IOException, InterruptedException {
    return JSON.readTree(postForText(path, body));
  }

  String postForText(String path, String body) throws IOException, InterruptedException {
    return send(request(path).POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  CompletableFuture<HttpResponse<Void>> getLater(String path) {
    return client.sendAsync(request(path).build(), HttpResponse.BodyHandlers.discarding());
  }

  /** The value of one of the service's metrics. */
  double metric(String name) throws IOException, InterruptedException {
    return send(HttpRequest.newBuilder(URI.create(cluster.variable("HOWDAH_URL") + "/q/metrics")))
        .lines()
        .filter(line -> line.startsWith(name))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(cluster.variable("HOWDAH_URL") + "/v1/" + path))
        .header("Authorization", "Bearer " + cluster.variable("HOWDAH_KEY"));
  }

  private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> response =
        client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    Report.check(response.statusCode() < 300, response.uri() + " gave " + response.body());
    return response.body();
  }
}
