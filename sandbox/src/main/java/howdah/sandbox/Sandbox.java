package howdah.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.log4j.Logger;
import org.apache.log4j.varia.NullAppender;

/** Starts the parts in order, says how to reach them, and stops them all when it ends. */
public final class Sandbox {
  /** The folder in HDFS that the first owner may read and write. */
  static final String GRANTED_FOLDER = "/data";

  private final Options options;
  private final Ports ports = new Ports();
  private final List<Part> parts = new CopyOnWriteArrayList<>();
  private final Properties secrets = new Properties();

  private Sandbox(Options options) {
    this.options = options;
  }

  public static void main(String[] arguments) throws Exception {
    if (List.of(arguments).contains("--help")) {
      System.out.print(Options.USAGE);
      return;
    }
    Logger.getRootLogger().addAppender(new NullAppender());
    try {
      new Sandbox(Options.parse(arguments)).run();
      System.exit(0);
    } catch (SandboxException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  private void run() throws Exception {
    Files.createDirectories(options.folder().resolve("logs"));
    Files.setPosixFilePermissions(options.folder(), PosixFilePermissions.fromString("rwx------"));
    FileChannel lock =
        FileChannel.open(
            options.folder().resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (lock.tryLock() == null) {
      throw new SandboxException("A sandbox is already running in " + options.folder());
    }
    int port = options.port() == 0 ? ports.of("service") : options.port();
    if (options.service() && !Ports.isFree(port)) {
      throw new SandboxException(
          "Port " + port + " is taken. Free it, or choose another with --port.");
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              failure.printStackTrace(System.err);
              System.exit(1);
            });
    loadSecrets();
    String url = "http://localhost:" + port;
    Map<String, String> environment = environment(url, port);
    if (options.hadoop()) {
      startCluster();
    } else {
      startPostgres().awaitReady();
    }
    if (options.service()) {
      System.out.println("Starting Howdah");
      String jar = options.root().resolve("target/quarkus-app/quarkus-run.jar").toString();
      start(
              new Part(
                  "howdah",
                  options,
                  List.of(
                      Part.java(),
                      "-Xmx512m",
                      "-XX:+UseSerialGC",
                      "-XX:+ExitOnOutOfMemoryError",
                      "-XX:MaxInlineLevel=4",
                      "-XX:FreqInlineSize=80",
                      "-jar",
                      jar),
                  environment,
                  Part.answers(url + "/q/health/ready")))
          .awaitReady();
    }
    publish(environment);
    if (options.demo()) {
      new Demo(url, secrets.getProperty("key"), options.root().resolve("samples")).run();
    }
    announce(url);
    if (options.control()) {
      obey();
    }
    // Using the channel here keeps it, and so the lock, from being collected.
    while (!options.control() && lock.isOpen()) {
      parts.forEach(Part::checkAlive);
      Thread.sleep(500);
    }
  }

  private void startCluster() throws Exception {
    System.out.println("Starting PostgreSQL, HDFS and YARN");
    for (int node = 1; node <= options.nodes(); node++) {
      new SiteFiles(options, ports, node).write();
    }
    forgetApplications(); // Their containers ended with the last run.
    if (options.kerberos()) {
      Kdc.start(options, ports.of("kdc"));
    }
    if (options.highlyAvailable()) {
      for (String node : SiteFiles.NAME_NODES) {
        start(Hadoop.part("namenode-" + node, options, node)).awaitReady();
      }
    }
    List<Part> starting = new ArrayList<>();
    starting.add(start(Hadoop.storage(options)));
    starting.add(start(Hadoop.part("resourcemanager", options, "resourcemanager")));
    starting.add(start(Hadoop.part("nodemanager", options, "nodemanager")));
    for (int node = 2; node <= options.nodes(); node++) {
      starting.add(start(Hadoop.node(node, options)));
    }
    starting.add(startPostgres());
    for (Part part : starting) {
      part.awaitReady();
    }
    if (options.metastore()) {
      System.out.println("Starting the metastore");
      start(Metastore.part(options, ports.of("metastore"))).awaitReady();
    }
  }

  private Part startPostgres() throws IOException, InterruptedException {
    return start(Postgres.prepare(options, ports.of("postgres"), secrets.getProperty("password")));
  }

  private Part start(Part part) throws IOException {
    Files.deleteIfExists(options.folder().resolve(part.name + ".ready"));
    parts.add(part);
    part.start();
    return part;
  }

  private void forgetApplications() throws IOException {
    FileUtils.deleteDirectory(Hadoop.yarnState(options).toFile());
  }

  /** Made at the first start and kept, so that scripts and the database outlive a restart. */
  private void loadSecrets() throws IOException {
    Path file = options.folder().resolve("secrets");
    if (!Files.exists(file)) {
      Files.write(
          file,
          Stream.of("key", "otherKey", "password")
              .map(name -> name + "=" + UUID.randomUUID())
              .toList());
    }
    secrets.load(new StringReader(Files.readString(file)));
  }

  private Map<String, String> environment(String url, int port) {
    Map<String, String> variables = new LinkedHashMap<>();
    variables.put("HOWDAH_URL", url);
    variables.put("HOWDAH_KEY", secrets.getProperty("key"));
    variables.put("HOWDAH_OTHER_KEY", secrets.getProperty("otherKey"));
    variables.put("YARN_URL", "http://" + ports.address("resourcemanager.webapp."));
    variables.put("HADOOP_CONF_DIR", options.configuration().toString());
    variables.put("HADOOP_CLASSPATH", options.hadoopClassPath());
    variables.put(
        "HOWDAH_KEYS",
        "sandbox:" + secrets.getProperty("key") + ",other:" + secrets.getProperty("otherKey"));
    variables.put("HDFS_FOLDER", GRANTED_FOLDER);
    variables.put("HOWDAH_GRANTS_READ", "sandbox:" + GRANTED_FOLDER);
    variables.put("HOWDAH_GRANTS_WRITE", "sandbox:" + GRANTED_FOLDER);
    variables.put("HOWDAH_OPERATORS", "sandbox");
    variables.put("HOWDAH_WEBHOOKS_DESTINATIONS", "http://127.0.0.1:*");
    variables.put("QUARKUS_HTTP_HOST", "127.0.0.1");
    variables.put("QUARKUS_HTTP_PORT", String.valueOf(port));
    variables.put(
        "QUARKUS_DATASOURCE_JDBC_URL",
        "jdbc:postgresql://" + ports.address("postgres") + "/postgres");
    variables.put("QUARKUS_DATASOURCE_USERNAME", Postgres.USER);
    variables.put("QUARKUS_DATASOURCE_PASSWORD", secrets.getProperty("password"));
    if (options.queue() != null) {
      variables.put("HOWDAH_YARN_QUEUE", options.queue());
    }
    if (options.metastore()) {
      variables.put("HOWDAH_HIVE_METASTORE", "thrift://" + ports.address("metastore"));
    }
    if (options.kerberos()) {
      variables.put("HOWDAH_HIVE_PRINCIPAL", Kdc.DAEMON_PRINCIPAL);
      variables.put("HOWDAH_HADOOP_PRINCIPAL", Kdc.SERVICE_PRINCIPAL);
      variables.put("HOWDAH_HADOOP_KEYTAB", Kdc.serviceKeytab(options).toString());
      variables.putAll(Kdc.environment(options));
    }
    return variables;
  }

  private void publish(Map<String, String> environment) throws IOException {
    Path draft = options.folder().resolve("env.new");
    Files.write(
        draft,
        environment.entrySet().stream()
            .map(each -> "export " + each.getKey() + "=" + shellWord(each.getValue()))
            .toList());
    Files.move(draft, options.folder().resolve("env"), StandardCopyOption.ATOMIC_MOVE);
  }

  private static String shellWord(String text) {
    return text.matches("[\\w@:,./=-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  private void announce(String url) {
    System.out.println();
    if (options.service()) {
      System.out.println("Swagger UI  " + url + "/q/swagger-ui");
    }
    System.out.println("Key         " + secrets.getProperty("key"));
    if (options.hadoop()) {
      System.out.println("YARN        http://" + ports.address("resourcemanager.webapp."));
    }
    System.out.println("For curl    . " + shellWord(options.folder().resolve("env").toString()));
    System.out.println("Ready. Press Ctrl-C to stop.");
  }

  /** Answers each of {@code stop PART}, {@code start PART} and {@code forget} with "done". */
  private void obey() throws IOException, InterruptedException {
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      if (line.equals("forget")) {
        forgetApplications();
      } else if (line.startsWith("stop ")) {
        part(line.substring(5)).stop();
      } else if (line.startsWith("start ")) {
        Part part = part(line.substring(6));
        if (!part.isRunning()) {
          part.start();
          part.awaitReady();
        }
      } else {
        throw new SandboxException(
            "Unknown command " + line + ". Try stop PART, start PART or forget.");
      }
      System.out.println("done");
    }
  }

  private Part part(String name) {
    return parts.stream()
        .filter(part -> part.name.equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new SandboxException(
                    "The parts are " + parts.stream().map(part -> part.name).toList()));
  }

  private void stop() {
    try {
      Files.deleteIfExists(options.folder().resolve("env"));
      for (int i = parts.size() - 1; i >= 0; i--) {
        parts.get(i).stop();
      }
    } catch (IOException | InterruptedException e) {
      System.err.println("Could not stop everything: " + e);
    }
  }
}
