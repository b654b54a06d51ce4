package howdah.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The benchmark's sandbox, and Hadoop's own programs run against it. */
final class Cluster implements AutoCloseable {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin/java").toString();
  static final Path FOLDER = Path.of("benchmark/target/sandbox").toAbsolutePath();

  private final Process sandbox;
  private final Map<String, String> environment = new HashMap<>();

  Cluster() throws IOException {
    FileUtils.deleteDirectory(FOLDER.toFile());
    sandbox =
        new ProcessBuilder(
                "bin/sandbox",
                "--control",
                "--metastore",
                "--port",
                "0",
                "--dir",
                FOLDER.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    if (sandbox.inputReader(UTF_8).lines().noneMatch(line -> line.startsWith("Ready."))) {
      throw new IOException("The sandbox did not start");
    }
    for (String line : Files.readAllLines(FOLDER.resolve("env"))) {
      String[] variable = line.substring("export ".length()).split("=", 2);
      environment.put(variable[0], variable[1].replaceAll("^'|'$", ""));
    }
  }

  String variable(String name) {
    return requireNonNull(environment.get(name));
  }

  /** The sandbox's processes whose command holds the text. */
  Stream<ProcessHandle> processes(String text) {
    return sandbox
        .descendants()
        .filter(process -> process.info().commandLine().orElse("").contains(text));
  }

  /** YARN's containers. */
  Stream<ProcessHandle> containers() {
    return processes("-Dyarn.app.container.log.dir");
  }

  /** So that no run pays for the one before, whose master lingers for five seconds. */
  void awaitIdle() throws InterruptedException {
    while (containers().findAny().isPresent()) {
      Thread.sleep(250);
    }
  }

  /** Runs a Hadoop program, as the {@code hadoop} command would, and gives its output. */
  String hadoop(String jar, String... command) throws IOException, InterruptedException {
    String classPath = variable("HADOOP_CONF_DIR") + ":" + variable("HADOOP_CLASSPATH") + ":" + jar;
    Process program =
        new ProcessBuilder(
                Stream.concat(Stream.of(JAVA, "-cp", classPath), Stream.of(command)).toList())
            .redirectError(
                ProcessBuilder.Redirect.appendTo(FOLDER.resolve("logs/peers.log").toFile()))
            .start();
    String output = new String(program.getInputStream().readAllBytes(), UTF_8);
    if (program.waitFor() != 0) {
      throw new IOException(List.of(command) + " failed: see " + FOLDER.resolve("logs/peers.log"));
    }
    return output;
  }

  String dfs(String... arguments) throws IOException, InterruptedException {
    return hadoop(
        "",
        Stream.concat(Stream.of("org.apache.hadoop.fs.FsShell"), Stream.of(arguments))
            .toArray(String[]::new));
  }

  /** Copies a folder of many small files. By default, closing each would often wait for 0.4 s. */
  void putMany(Path folder, String inHdfs) throws IOException, InterruptedException {
    dfs(
        "-Ddfs.client.block.write.locateFollowingBlock.initial.delay.ms=5",
        "-Ddfs.client.block.write.locateFollowingBlock.retries=12",
        "-put",
        "-d",
        "-t",
        "16",
        folder.toString(),
        inHdfs);
  }

  String hdfs() throws IOException {
    Matcher address =
        Pattern.compile("hdfs://[\\w:]+")
            .matcher(Files.readString(FOLDER.resolve("conf/core-site.xml")));
    return address.results().findFirst().orElseThrow().group();
  }

  /**
   * How often the NameNode has been asked where a file's blocks are, which opening a file does
   * once.
   */
  long filesOpened() throws IOException {
    Matcher address =
        Pattern.compile("dfs.namenode.http-address</name>\\s*<value>([^<]+)")
            .matcher(Files.readString(FOLDER.resolve("conf/hdfs-site.xml")));
    URI metrics =
        URI.create(
            "http://"
                + address.results().findFirst().orElseThrow().group(1)
                + "/jmx?qry=Hadoop:service=NameNode,name=NameNodeActivity");
    try (InputStream in = metrics.toURL().openStream()) {
      return new ObjectMapper().readTree(in).at("/beans/0/GetBlockLocations").asLong();
    }
  }

  Connection database() throws SQLException {
    return DriverManager.getConnection(
        variable("QUARKUS_DATASOURCE_JDBC_URL"),
        variable("QUARKUS_DATASOURCE_USERNAME"),
        variable("QUARKUS_DATASOURCE_PASSWORD"));
  }

  @Override
  public void close() throws IOException {
    sandbox.getOutputStream().close();
    sandbox.onExit().join();
    FileUtils.deleteDirectory(FOLDER.resolve("hadoop").toFile());
  }
}
