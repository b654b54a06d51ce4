package howdah.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** PostgreSQL, HDFS and YARN from {@code bin/sandbox}, in a folder and on ports of their own. */
public final class Sandbox implements AutoCloseable {
  private static Sandbox shared;
  private static Sandbox onlyPostgres;

  private final Path folder;
  private final Process process;
  private final BufferedReader output;
  private final List<String> printed = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();

  /** Starts with what is in the folder. */
  public Sandbox(Path folder, String... options) {
    this.folder = folder;
    build(options);
    List<String> command =
        new ArrayList<>(
            List.of("bin/sandbox", "--control", "--port", "0", "--dir", folder.toString()));
    command.addAll(List.of(options));
    try {
      process = new ProcessBuilder(command).redirectErrorStream(true).start();
      output = process.inputReader(UTF_8);
      readUntil("Ready.");
      for (String line : Files.readAllLines(folder.resolve("env"))) {
        String[] variable = line.substring("export ".length()).split("=", 2);
        environment.put(variable[0], variable[1].replaceAll("^'|'$", ""));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Two forks must not both build it. */
  private static synchronized void build(String... options) {
    try (FileChannel lock =
        FileChannel.open(
            Path.of("target/sandbox.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      lock.lock();
      Shell.run(
          Map.of(),
          "bin/sandbox --help"
              + (List.of(options).contains("--metastore") ? " " + String.join(" ", options) : ""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The one that tests share, without a service. It ends with this JVM. */
  public static synchronized Sandbox shared() {
    if (shared == null) {
      shared =
          new Sandbox(emptyFolder("shared-" + System.getProperty("fork", "1")), "--no-service");
    }
    return shared;
  }

  /**
   * A database for unit tests, in a PostgreSQL without Hadoop that they share. It ends with this
   * JVM.
   */
  public static synchronized Sql postgres() {
    if (onlyPostgres == null) {
      onlyPostgres =
          new Sandbox(
              emptyFolder("postgres-" + System.getProperty("fork", "1")), "--only-postgres");
    }
    return onlyPostgres.sql("postgres");
  }

  public static Path emptyFolder(String name) {
    Path folder = Path.of("target", "sandboxes", name).toAbsolutePath();
    FileUtils.deleteQuietly(folder.toFile());
    return folder;
  }

  public Path folder() {
    return folder;
  }

  public Map<String, String> environment() {
    return environment;
  }

  public String printed() {
    return String.join("\n", printed);
  }

  /** A client of the sandbox's own service. */
  public Client client() {
    return new Client(environment.get("HOWDAH_URL"), environment.get("HOWDAH_KEY"));
  }

  /** Such as {@code stop hdfs}. Returns when it is done. */
  public synchronized void control(String command) {
    try {
      process.getOutputStream().write((command + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
      readUntil("done");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void readUntil(String start) throws IOException {
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      printed.add(line);
      if (line.startsWith(start)) {
        return;
      }
    }
    throw new AssertionError("The sandbox ended:\n" + printed());
  }

  public Stream<ProcessHandle> processes() {
    return process.descendants();
  }

  public Sql sql(String database) {
    return new Sql(
        environment.get("QUARKUS_DATASOURCE_JDBC_URL").replaceAll("postgres$", database),
        environment.get("QUARKUS_DATASOURCE_PASSWORD"));
  }

  /** A copy of the cluster's configuration with more settings, as a value for HADOOP_CONF_DIR. */
  public Path configurationWith(String name, Map<String, String> settings) throws IOException {
    Path copy = folder.resolve("conf-" + name);
    FileUtils.copyDirectory(folder.resolve("conf").toFile(), copy.toFile());
    Configuration site = new Configuration(false);
    site.addResource(folder.resolve("conf/mapred-site.xml").toUri().toURL());
    settings.forEach(site::set);
    try (OutputStream out = Files.newOutputStream(copy.resolve("mapred-site.xml"))) {
      site.writeXml(out);
    }
    return copy;
  }

  public FileSystem hdfs() throws IOException {
    Configuration configuration = new Configuration();
    configuration.addResource(folder.resolve("conf/core-site.xml").toUri().toURL());
    return FileSystem.newInstance(configuration);
  }

  /** Calls the ResourceManager's REST API. */
  public Client.Reply yarn(String method, String path, String body) {
    return Client.fetch(
        HttpRequest.newBuilder(URI.create(environment.get("YARN_URL") + "/ws/v1/cluster/" + path))
            .header("Accept", "application/json")
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(body)));
  }

  public List<JsonNode> applications(String query) {
    return Client.list(yarn("GET", "apps?" + query, "").json().at("/apps/app"));
  }

  public List<JsonNode> applicationsOf(JsonNode job) {
    return applications("applicationTags=" + job.get("id").asText());
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }
}
