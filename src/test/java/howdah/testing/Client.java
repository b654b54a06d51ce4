package howdah.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Uses the API as one owner. Every answer that it reads, other than a download, is held to {@code
 * openapi.yaml}.
 */
public record Client(String url, String key) {
  /** Tests write their JSON with single quotes, which keeps it readable. */
  public static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  static {
    // The service closes a connection after two idle minutes, which must not be just as it is used
    // again.
    System.setProperty("jdk.httpclient.keepalive.timeout", "60");
  }

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  public record Reply(int status, HttpHeaders headers, String text) {
    public JsonNode json() {
      return parse(text);
    }

    public String header(String name) {
      return headers.firstValue(name).orElse("");
    }

    public Reply expect(Integer... statuses) {
      assertThat(status).as(() -> text).isIn(List.of(statuses));
      return this;
    }

    public void isProblem(int expected, String code, String... mentions) {
      JsonNode problem = expect(expected).json();
      assertThat(header("Content-Type")).startsWith("application/problem+json");
      assertThat(problem.get("code").asText()).isEqualTo(code);
      Stream.of(mentions)
          .forEach(mention -> assertThat(problem.get("detail").asText()).contains(mention));
    }
  }

  public static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException e) {
      throw new AssertionError(json, e);
    }
  }

  public static List<JsonNode> list(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false).toList();
  }

  public static String id(JsonNode resource) {
    return resource.get("id").asText();
  }

  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }

  public static Reply fetch(HttpRequest.Builder request) {
    try {
      HttpResponse<String> response =
          HTTP.send(request.timeout(PATIENCE).build(), HttpResponse.BodyHandlers.ofString(UTF_8));
      Reply reply = new Reply(response.statusCode(), response.headers(), response.body());
      ApiDocument.check(response.request().method(), response.uri(), reply);
      return reply;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Headers are names and values in turn. */
  public Reply send(String method, String path, HttpRequest.BodyPublisher body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + "/v1/" + path))
            .header("Authorization", "Bearer " + key)
            .method(method, body);
    return fetch(headers.length == 0 ? request : request.headers(headers));
  }

  public Reply send(String method, String path) {
    return send(method, path, HttpRequest.BodyPublishers.noBody());
  }

  public Reply get(String path) {
    return send("GET", path);
  }

  public Reply post(String path, String body, String... headers) {
    return send("POST", path, HttpRequest.BodyPublishers.ofString(body), headers);
  }

  public Reply put(String path, String body, String... headers) {
    return send("PUT", path, HttpRequest.BodyPublishers.ofString(body), headers);
  }

  /** Defines a job type under a new name, and gives that. */
  public String define(JsonNode definition) {
    String name = "type-" + UUID.randomUUID();
    put("job-types/" + name, definition.toString()).expect(201);
    return name;
  }

  /** Opens a connection and sends a request's head, for tests that misbehave after it. */
  public Socket begin(String method, String path, long contentLength) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), URI.create(url).getPort());
    String head =
        "%s /v1/%s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n";
    socket
        .getOutputStream()
        .write(head.formatted(method, path, key, contentLength).getBytes(UTF_8));
    return socket;
  }

  /** Sends a whole request, and leaves its answer unread. */
  public Socket abandon(String method, String path, String body) throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    Socket socket = begin(method, path, bytes.length);
    socket.getOutputStream().write(bytes);
    return socket;
  }

  /** Stands for a dataset or a job of which only the id is known. */
  public static JsonNode withId(String id) {
    return JSON.createObjectNode().put("id", id);
  }

  public JsonNode upload(String query, String content) {
    return post("datasets?" + query, content).expect(201).json();
  }

  /** The answer, which may come before the dataset has been read. */
  public Reply upload(String query, byte[] content) {
    return send("POST", "datasets?" + query, HttpRequest.BodyPublishers.ofByteArray(content));
  }

  /** The dataset, whose reading may outlast its upload. */
  public JsonNode whenRead(Reply upload) {
    String path = "datasets/" + id(upload.expect(201, 202).json()) + "?wait=50";
    return await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> get(path).json(), latest -> latest.get("state").asText().equals("READY"));
  }

  /** A body that is not text. */
  public byte[] download(String path) throws IOException, InterruptedException {
    HttpResponse<byte[]> response =
        HTTP.send(
            HttpRequest.newBuilder(URI.create(url + "/v1/" + path))
                .header("Authorization", "Bearer " + key)
                .build(),
            HttpResponse.BodyHandlers.ofByteArray());
    assertThat(response.statusCode()).as(() -> new String(response.body(), UTF_8)).isEqualTo(200);
    return response.body();
  }

  /** A dataset's or a job's columns, each as name:type. */
  public static String schema(JsonNode described) {
    return list(described.get("columns")).stream()
        .map(column -> column.get("name").asText() + ":" + column.get("type").asText())
        .collect(joining(" "));
  }

  /** Every row of a dataset. */
  public List<List<String>> preview(JsonNode dataset) {
    return pages("datasets/" + id(dataset) + "/rows?limit=1500");
  }

  public JsonNode csv(String content) {
    return upload("name=table.csv", content);
  }

  public JsonNode text(String content) {
    return upload("name=words.txt", content);
  }

  public static ObjectNode request(String type, JsonNode input, String engine, String params) {
    return JSON.createObjectNode()
        .put("type", type)
        .put("input", id(input))
        .put("engine", engine)
        .put("reuse", false)
        .set("params", parse(params));
  }

  /** A request for a join that would run for many minutes, and give no rows. */
  public ObjectNode endless(String engine) {
    JsonNode ones = csv("k\n" + "1\n".repeat(100_000));
    return request(
        "join", ones, engine, "{with: '" + id(ones) + "', on: ['k'], where: 'k / 3 < 0'}");
  }

  public JsonNode submit(JsonNode request) {
    return post("jobs", request.toString()).expect(200, 202).json();
  }

  public JsonNode submit(String type, JsonNode input, String engine, String params) {
    return submit(request(type, input, engine, params));
  }

  public JsonNode refresh(JsonNode job) {
    return get("jobs/" + id(job)).expect(200).json();
  }

  /** The job, once its phase starts with these words. */
  public JsonNode awaitPhase(JsonNode job, String start, Duration within) {
    return await()
        .atMost(within)
        .until(() -> refresh(job), latest -> latest.get("phase").asText().startsWith(start));
  }

  public JsonNode finish(JsonNode job) {
    return await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInSameThread()
        .until(
            () -> get("jobs/" + id(job) + "?wait=30").expect(200).json(),
            latest -> latest.get("done").asBoolean());
  }

  /** Returns once the job has stopped. */
  public void cancel(JsonNode job) {
    send("POST", "jobs/" + id(job) + "/cancel").expect(200);
    assertThat(finish(job).get("state").asText()).isEqualTo("CANCELLED");
  }

  public JsonNode succeed(JsonNode job) {
    JsonNode done = finish(job);
    assertThat(done.get("state").asText())
        .as(() -> done + "\n" + get("jobs/" + id(job) + "/logs").text())
        .isEqualTo("SUCCEEDED");
    return done;
  }

  /** Every row of a job that succeeds, as text, with nulls as null. */
  public List<List<String>> rows(JsonNode job) {
    return pages("jobs/" + id(succeed(job)) + "/results?limit=10000");
  }

  /** The same, each as its cells with commas between. */
  public List<String> lines(JsonNode job) {
    return rows(job).stream().map(row -> String.join(",", row)).toList();
  }

  public List<List<String>> pages(String path) {
    List<List<String>> rows = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      JsonNode page = get(path + cursor).expect(200).json();
      for (JsonNode row : page.get("rows")) {
        rows.add(
            list(row).stream()
                .map(
                    cell ->
                        cell.isNull()
                            ? null
                            : cell.isNumber() ? cell.decimalValue().toPlainString() : cell.asText())
                .toList());
      }
      cursor =
          page.get("nextCursor").isNull() ? null : "&cursor=" + page.get("nextCursor").asText();
    }
    return rows;
  }

  public String newName() {
    return "t_" + UUID.randomUUID().toString().substring(0, 8);
  }

  public Reply putTable(String name, String body) {
    return put("tables/" + name, parse(body).toString());
  }

  /** Appends a CSV file. More options follow an ampersand. */
  public Reply append(String table, String csv, String options, String... headers) {
    return post("tables/" + table + "/rows?name=batch.csv" + options, csv, headers);
  }

  /** A request for a statement that reads only tables that it names. */
  public static ObjectNode statement(String query) {
    ObjectNode request = JSON.createObjectNode().put("type", "sql");
    request.putObject("params").put("query", query);
    return request;
  }

  /** The {@link #lines} of such a statement. */
  public List<String> answer(String query) {
    return lines(submit(statement(query)));
  }
}
