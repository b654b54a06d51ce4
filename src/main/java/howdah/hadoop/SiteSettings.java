package howdah.hadoop;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * Decides which of a site's settings apply to Howdah. Those that say where things are, and who may
 * use them, do. Those that tune tasks or switch on services that Howdah does not need do not, since
 * each is a way in which a job could fail on one cluster and not on another.
 */
final class SiteSettings {
  private static final Pattern TASK_TUNING =
      Pattern.compile(
          "mapreduce\\.(map|reduce|task|input|output|outputcommitter|fileoutputcommitter"
              + "|job\\.(ubertask|classloader|combine|combiner|output|map\\.output|reduce\\.shuffle))\\b.*");

  /** The exceptions to {@link #TASK_TUNING}: where a task runs, and its environment. */
  private static final Pattern TASK_PLACEMENT =
      Pattern.compile(".*\\.(env|node-label-expression)\\b.*");

  /** The options that an administrator gives every container's JVM, before the job's own. */
  private static final List<String> JVM_OPTIONS =
      List.of(
          MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS,
          MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS,
          MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS);

  private static final String FRAMEWORK = MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH;
  private static final String CLASS_PATH = MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH;

  /** A property's name in braces. A shell's variable has no dot. */
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(\\w+\\.[\\w.]+)}");

  private SiteSettings() {}

  /** A copy of the site's settings with only what applies. */
  static Configuration applicable(Configuration site) {
    Configuration kept = new Configuration(false);
    for (Map.Entry<String, String> setting : site) {
      String name = setting.getKey();
      if (!TASK_TUNING.matcher(name).matches() || TASK_PLACEMENT.matcher(name).matches()) {
        // Howdah chooses its JVMs' collector, and a JVM that is given two does not start.
        kept.set(
            name,
            JVM_OPTIONS.contains(name)
                ? setting.getValue().replaceAll("-XX:\\+Use\\w+GC\\b", "")
                : setting.getValue());
      }
    }
    return workable(kept);
  }

  /** A copy for other people's programs, which may rely on the site's tuning. */
  static Configuration forPrograms(Configuration site) {
    Configuration all = new Configuration(false);
    site.forEach(setting -> all.set(setting.getKey(), setting.getValue()));
    return workable(all);
  }

  private static Configuration workable(Configuration settings) {
    // The timeline client needs libraries that Hadoop's client lacks, and its server may be down.
    settings.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    settings.setBoolean(MRJobConfig.MAPREDUCE_JOB_EMIT_TIMELINE_DATA, false);
    // The archive of MapReduce's jars is of use only if the class path names it.
    String linkName = settings.get(FRAMEWORK, "").replaceFirst(".*[/#]", "");
    if (!settings.get(CLASS_PATH, "").contains(linkName)) {
      settings.unset(FRAMEWORK);
    }
    settings.setBoolean("hadoop.kerberos.keytab.login.autorenewal.enabled", true);
    return settings;
  }

  /** Why no container could start with these settings, if that is plain from them alone. */
  static Optional<String> obstacle(Configuration settings) {
    for (String name :
        Stream.concat(Stream.of(FRAMEWORK, CLASS_PATH), JVM_OPTIONS.stream()).toList()) {
      Matcher unresolved = PLACEHOLDER.matcher(settings.get(name, ""));
      if (unresolved.find()) {
        return Optional.of(
            "The cluster's %s holds %s, which has no value. Set %s in Howdah's mapred-site.xml."
                .formatted(name, unresolved.group(), unresolved.group(1)));
      }
    }
    return Optional.empty();
  }
}
