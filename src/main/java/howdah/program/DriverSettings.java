package howdah.program;

import static java.util.Objects.requireNonNullElse;

import howdah.hadoop.Cluster;
import howdah.run.Attempt;
import howdah.run.Containers;
import howdah.task.driver.DriverProvider;
import howdah.task.driver.Launch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;

/** The Hadoop settings that a program's driver finds, where it would find the site's. */
final class DriverSettings {
  private static final String HOME = "dfs.user.home.dir.prefix";

  static final Set<String> RESERVED =
      Set.of(
          MRJobConfig.JOB_TAGS,
          MRJobConfig.MR_AM_STAGING_DIR,
          JHAdminConfig.MR_HISTORY_INTERMEDIATE_DONE_DIR,
          MRConfig.FRAMEWORK_NAME,
          FileSystem.FS_DEFAULT_NAME_KEY,
          HOME,
          Launch.PERMIT);

  private DriverSettings() {}

  /** Changes the site's settings for one attempt. The program's own properties go on top. */
  static void prepare(Configuration site, Attempt.OfProgram attempt, ProgramFolders folders) {
    site.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
    site.set(MRJobConfig.JOB_TAGS, attempt.tag() + "," + attempt.storage());
    site.set(MRJobConfig.MR_AM_STAGING_DIR, folders.staging().toString());
    site.set(JHAdminConfig.MR_HISTORY_INTERMEDIATE_DONE_DIR, folders.history().toString());
    site.set(HOME, ProgramFolders.plain(folders.home()));
    site.set(Launch.PERMIT, folders.permit().toString());

    // By default a driver hears of a job's end up to five seconds late.
    site.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 500);
    site.setBoolean(FileOutputFormat.COMPRESS, false);
    // A dataset's partitions are folders within its own.
    site.setBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, true);
    site.setBoolean(Containers.ADD_OPENS_BY_PLACEHOLDER, false);
    for (String options :
        List.of(
            MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS, MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS)) {
      addNeededFlags(site, options, MRJobConfig.DEFAULT_MAPRED_ADMIN_JAVA_OPTS);
    }
    addNeededFlags(
        site, MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, MRJobConfig.DEFAULT_MR_AM_ADMIN_COMMAND_OPTS);
  }

  private static void addNeededFlags(Configuration site, String name, String byDefault) {
    // Howdah's flags come first, so that the site's own flags and the program's win.
    site.set(
        name, Containers.NEEDED_FLAGS + " " + requireNonNullElse(site.getRaw(name), byDefault));
  }

  /** Writes all settings to every site file, since Hadoop loads its defaults between the files. */
  static void write(Configuration settings, Path folder) throws IOException {
    for (String name : Cluster.SITE_FILES) {
      try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
        settings.writeXml(out);
      }
    }
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(
        services.resolve(ClientProtocolProvider.class.getName()), DriverProvider.class.getName());
    Files.writeString(
        folder.resolve("log4j.properties"),
        """
        log4j.rootLogger=INFO, console
        log4j.appender.console=org.apache.log4j.ConsoleAppender
        log4j.appender.console.layout=org.apache.log4j.PatternLayout
        log4j.appender.console.layout.ConversionPattern=%d{ISO8601} %p %c{2}: %m%n
        log4j.logger.org.apache.hadoop.util.NativeCodeLoader=ERROR
        log4j.logger.org.apache.hadoop.mapred.ClientServiceDelegate=ERROR
        """);
  }
}
