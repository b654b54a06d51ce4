package howdah.program;

import static java.util.Objects.requireNonNull;

import howdah.hadoop.Cluster;
import howdah.hadoop.Hdfs;
import howdah.hadoop.Queues;
import howdah.run.Attempt;
import howdah.run.ChildJvm;
import howdah.settings.Settings;
import howdah.storage.Integrity;
import howdah.storage.Storages;
import howdah.storage.StoredFile;
import howdah.task.driver.Driver;
import howdah.task.driver.Launch;
import howdah.text.Ids;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.input.TaggedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Readies the JVM in which a program's driver runs. */
@Singleton
class Drivers {
  /** Libraries that drivers commonly use, and that Hadoop's client has only under shaded names. */
  private static final List<String> COMMON_LIBRARIES =
      List.of(
          "org.apache.commons.codec.Encoder",
          "org.apache.commons.compress.archivers.ArchiveEntry",
          "org.apache.commons.io.IOUtils",
          "org.apache.commons.lang3.StringUtils",
          "org.apache.commons.text.StringSubstitutor",
          "com.fasterxml.jackson.annotation.JsonProperty",
          "com.fasterxml.jackson.core.JsonParser",
          "com.fasterxml.jackson.databind.ObjectMapper",
          "org.xerial.snappy.Snappy");

  private final Cluster cluster;
  private final Hdfs hdfs;
  private final Storages storages;
  private final Integrity integrity;
  private final Queues queues;
  private final Settings settings;

  Drivers(
      Cluster cluster,
      Hdfs hdfs,
      Storages storages,
      Integrity integrity,
      Queues queues,
      Settings settings) {
    this.cluster = cluster;
    this.hdfs = hdfs;
    this.storages = storages;
    this.integrity = integrity;
    this.queues = queues;
    this.settings = settings;
  }

  /** Starts a driver. {@code paths} maps each folder's placeholder to its path in HDFS. */
  DriverProcess start(
      String owner, Attempt.OfProgram attempt, Program program, Map<String, String> paths)
      throws IOException {
    ChildJvm jvm = new ChildJvm("driver");
    try {
      fetch(program.jar(), jvm.folder.resolve(Launch.JAR));
      Path configuration = Files.createDirectory(jvm.folder.resolve("conf"));
      DriverSettings.write(settingsOf(owner, attempt, program, paths), configuration);
      jvm.add(configuration.toString());
      // The site's other files, such as ssl-client.xml, are found behind the driver's own.
      settings.hadoop().confDir().ifPresent(site -> jvm.add(site.toAbsolutePath().toString()));
      // This precedes the service's jars, so that it can supply the cluster's own Hadoop.
      settings.programs().classPath().ifPresent(jvm::add);
      jvm.addCarried(
          "howdah-driver.jar",
          "slf4j-reload4j.jar",
          "reload4j.jar",
          "guava.jar",
          "failureaccess.jar",
          "commons-cli.jar");
      jvm.addHadoopAnd(COMMON_LIBRARIES);
      ProcessBuilder command =
          jvm.command(
              List.of(
                  "-Xmx" + settings.programs().heap().asLongValue(),
                  "-XX:+ExitOnOutOfMemoryError",
                  "-XX:TieredStopAtLevel=1",
                  "-Dfile.encoding=UTF-8",
                  "-Djava.io.tmpdir=" + jvm.folder,
                  Driver.class.getName()));
      command.environment().put("HADOOP_CONF_DIR", configuration.toString());
      return new DriverProcess(jvm, command, launchOf(program, paths));
    } catch (IOException | RuntimeException e) {
      jvm.delete();
      throw e;
    }
  }

  private Configuration settingsOf(
      String owner, Attempt.OfProgram attempt, Program program, Map<String, String> paths) {
    Configuration hadoop = cluster.forProgram();
    DriverSettings.prepare(hadoop, attempt, ProgramFolders.of(storages, attempt.storage()));
    queues.of(owner).ifPresent(queue -> hadoop.set(MRJobConfig.QUEUE_NAME, queue));
    program.properties().forEach((name, value) -> hadoop.set(name, program.fill(value, paths)));
    return hadoop;
  }

  private Launch launchOf(Program program, Map<String, String> paths) {
    return new Launch(
        program.jar().mainClass(),
        program.arguments().stream().map(each -> program.fill(each, paths)).toList(),
        settings.hadoop().principal().orElse(null),
        settings.hadoop().keytab().map(keytab -> keytab.toAbsolutePath().toString()).orElse(null));
  }

  private void fetch(ProgramJar jar, Path copy) throws IOException {
    List<StoredFile> stored = List.of(jar.file());
    integrity.check(stored);
    MessageDigest digest = DigestUtils.getSha256Digest();
    TaggedInputStream in =
        new TaggedInputStream(
            hdfs.call(files -> files.open(storages.file(jar.storage(), Launch.JAR))));
    try (in) {
      Files.copy(new DigestInputStream(in, digest), copy);
    } catch (IOException e) {
      throw in.isCauseOf(e)
          ? new IOException(integrity.explain((IOException) requireNonNull(e.getCause()), stored))
          : e;
    }
    if (!Ids.hex(digest).equals(jar.sha256())) {
      throw integrity.damaged(jar.file(), "its bytes are not those that were copied");
    }
  }
}
